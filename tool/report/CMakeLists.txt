cudalint_library(report cudalint-project)
target_compile_definitions(cudalint-report PUBLIC CUDALINT_VERSION="${PROJECT_VERSION}")
