cudalint_clang_library(project cudalint-source)
file(GLOB reader CONFIGURE_DEPENDS ../reader/*.py)
cudalint_embed_files(cudalint-project ${reader})
