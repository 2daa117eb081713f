add_library(cudalint-report STATIC
  Baseline.cpp
  CiFormats.cpp
  Diff.cpp
  Formats.cpp
  JsonFormat.cpp
  Matrix.cpp
  Patch.cpp
  Report.cpp
  SarifFormat.cpp
  SourceLines.cpp
  Suppression.cpp
  TextFormat.cpp)
target_link_libraries(cudalint-report
  PUBLIC cudalint-checks cudalint-project nlohmann_json::nlohmann_json)
target_compile_definitions(cudalint-report PUBLIC CUDALINT_VERSION="${PROJECT_VERSION}")
