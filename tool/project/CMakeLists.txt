cudalint_library(project cudalint-source nlohmann_json::nlohmann_json)
