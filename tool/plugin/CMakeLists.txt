# clang-tidy itself supplies the symbols of its check interface.
add_library(cudalint-tidy MODULE HostFlags.cpp TidyModule.cpp)
target_link_libraries(cudalint-tidy PRIVATE
  cudalint-linter ${CLANG_CPP_LIBRARY} LLVM ${CMAKE_DL_LIBS})
