cudalint_clang_library(server cudalint-linter)
