cudalint_clang_library(linter cudalint-passes cudalint-report)
