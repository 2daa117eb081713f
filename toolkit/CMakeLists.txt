cudalint_library(toolkit cudalint-support)
