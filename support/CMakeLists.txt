cudalint_library(support)
