cudalint_clang_library(kernel cudalint-device z3-library)
