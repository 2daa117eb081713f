cudalint_library(passes cudalint-project)
target_precompile_headers(cudalint-passes REUSE_FROM cudalint-analysis)
