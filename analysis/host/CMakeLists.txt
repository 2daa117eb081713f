cudalint_clang_library(host cudalint-device)
