cudalint_clang_library(jit cudalint-symbolic cudalint-host)
