cudalint_clang_library(kernel cudalint-host z3-library)
