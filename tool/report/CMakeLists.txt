cudalint_library(report cudalint-checks cudalint-project)
target_compile_definitions(cudalint-report PUBLIC CUDALINT_VERSION="${PROJECT_VERSION}")
