# For scripts/update_api_table.py. It is not installed.
cudalint_clang_library(api-scan cudalint-passes)
add_executable(cudalint-scan-api EXCLUDE_FROM_ALL Main.cpp)
target_link_libraries(cudalint-scan-api PRIVATE cudalint-api-scan ${CLANG_CPP_LIBRARY} LLVM)
