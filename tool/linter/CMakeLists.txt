cudalint_library(linter cudalint-passes cudalint-report)
