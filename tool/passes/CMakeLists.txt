cudalint_library(passes cudalint-checks cudalint-project)
target_precompile_headers(cudalint-passes REUSE_FROM cudalint-analysis)
cudalint_embed_text(cudalint-passes NvccPrelude.cuh)
set_source_files_properties(Dialect.cpp PROPERTIES
  COMPILE_DEFINITIONS CLANG_RESOURCE_DIR="${CLANG_RESOURCE_DIR}"
  SKIP_PRECOMPILE_HEADERS ON)
