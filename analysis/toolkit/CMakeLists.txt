cudalint_clang_library(releases cudalint-analysis)
cudalint_embed_text(cudalint-releases ApiTable.txt)
