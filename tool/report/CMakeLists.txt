cudalint_clang_library(report cudalint-project)
