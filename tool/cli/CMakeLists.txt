cudalint_clang_library(cli cudalint-server cudalint-runtime-check)
add_executable(cudalint Main.cpp)
target_link_libraries(cudalint PRIVATE cudalint-cli clang-static)
