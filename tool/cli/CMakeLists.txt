cudalint_library(cli cudalint-passes cudalint-report)
add_executable(cudalint Main.cpp)
target_link_libraries(cudalint PRIVATE cudalint-cli clang-static)
