cmake_minimum_required(VERSION 3.22)
project(cudalint VERSION 0.1.0 LANGUAGES C CXX)

option(CUDALINT_TESTS "Build the tests" ON)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(BuildSettings)
include(EmbedText)
include(UseClang)
find_package(nlohmann_json 3.10 REQUIRED)

add_subdirectory(toolkit)
add_subdirectory(checks)
add_subdirectory(tool)
if(CUDALINT_TESTS)
  add_subdirectory(test)
endif()

