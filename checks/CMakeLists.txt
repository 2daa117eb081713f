cudalint_library(checks cudalint-analysis)
target_precompile_headers(cudalint-checks REUSE_FROM cudalint-analysis)
file(GLOB pages CONFIGURE_DEPENDS */*.md)
cudalint_embed_text(cudalint-checks ${pages})
