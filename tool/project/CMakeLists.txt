cudalint_clang_library(project cudalint-source)
