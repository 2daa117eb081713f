cudalint_library(project cudalint-toolkit clang-headers nlohmann_json::nlohmann_json)
