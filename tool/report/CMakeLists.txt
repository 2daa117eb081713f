add_library(cudalint-report STATIC
    Diff.cpp
  JsonFormat.cpp
  Patch.cpp

  Report.cpp
  SourceLines.cpp
  Suppression.cpp
  TextFormat.cpp)
target_link_libraries(cudalint-report
  PUBLIC cudalint-checks cudalint-project nlohmann_json::nlohmann_json)
