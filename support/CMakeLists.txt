cudalint_library(support nlohmann_json::nlohmann_json)
