# clang-tidy itself supplies the symbols of Clang and LLVM. Binding them all at once makes another
# version refuse the plugin.
add_library(cudalint-tidy MODULE HostFlags.cpp TidyModule.cpp)
target_link_libraries(cudalint-tidy PRIVATE cudalint-linter ${CMAKE_DL_LIBS})
target_link_options(cudalint-tidy PRIVATE -Wl,-z,now)
