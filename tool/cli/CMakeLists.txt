cudalint_library(cli cudalint-linter)
add_executable(cudalint Main.cpp)
target_link_libraries(cudalint PRIVATE cudalint-cli clang-static)
