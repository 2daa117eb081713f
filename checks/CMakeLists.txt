cudalint_clang_library(checks cudalint-jit cudalint-kernel cudalint-releases)
file(GLOB pages CONFIGURE_DEPENDS */*.md)
cudalint_embed_text(cudalint-checks ${pages})
