cudalint_clang_library(source cudalint-checks)
cudalint_embed_text(cudalint-source Keywords.cuh NvccPrelude.cuh NvrtcPrelude.cuh BuiltIns.cuh)
