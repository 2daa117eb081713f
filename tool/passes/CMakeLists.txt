cudalint_clang_library(passes cudalint-project)
