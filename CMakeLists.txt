cmake_minimum_required(VERSION 3.22)
project(cudalint VERSION 0.1.0 LANGUAGES C CXX)

option(CUDALINT_TESTS "Build the tests" ON)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(BuildSettings)
include(EmbedText)
include(UseClang)
find_package(nlohmann_json 3.10 QUIET)
if(NOT nlohmann_json_FOUND)
  message(FATAL_ERROR "nlohmann/json is missing. Install nlohmann-json3-dev, or run scripts/setup.")
endif()

add_subdirectory(toolkit)
add_subdirectory(checks)
add_subdirectory(tool)
add_subdirectory(runtime-check)
add_subdirectory(packaging)
if(CUDALINT_TESTS)
  add_subdirectory(test)
endif()

