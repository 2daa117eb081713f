cudalint_library(passes cudalint-checks cudalint-project)
target_precompile_headers(cudalint-passes REUSE_FROM cudalint-analysis)
cudalint_embed_text(cudalint-passes NvccPrelude.cuh)
