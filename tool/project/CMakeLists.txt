add_library(cudalint-project STATIC
  ClangCommand.cpp
  Config.cpp
  Database.cpp
  Discovery.cpp
  Files.cpp
  Git.cpp
  IncludeGraph.cpp
  NvccCommand.cpp
  Paths.cpp
  Project.cpp
  PyTorch.cpp
  Selection.cpp
  SourceScan.cpp)
target_link_libraries(cudalint-project
  PUBLIC cudalint-toolkit clang-headers PRIVATE nlohmann_json::nlohmann_json)
