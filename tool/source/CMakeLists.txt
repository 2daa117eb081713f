cudalint_clang_library(source cudalint-checks)
cudalint_embed_text(cudalint-source NvccPrelude.cuh)
