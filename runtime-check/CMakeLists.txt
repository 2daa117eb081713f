# Part of the main build, and also a project of its own for machines that have a
# GPU and no LLVM: cmake -S runtime-check -B build
cmake_minimum_required(VERSION 3.22)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(cudalint-runtime-check LANGUAGES CXX)
  include(../cmake/BuildSettings.cmake)
  find_package(nlohmann_json 3.10 REQUIRED)
  add_subdirectory(../support ${PROJECT_BINARY_DIR}/shared-support)
  add_subdirectory(../toolkit toolkit)
endif()
find_package(Threads REQUIRED)

cudalint_library(runtime-check cudalint-toolkit Threads::Threads ${CMAKE_DL_LIBS})
target_precompile_headers(cudalint-runtime-check PRIVATE <filesystem> <nlohmann/json.hpp>)

add_executable(cudalint-verify cli/VerifyMain.cpp)
target_link_libraries(cudalint-verify PRIVATE cudalint-runtime-check)
add_executable(cudalint-doctor cli/DoctorMain.cpp)
target_link_libraries(cudalint-doctor PRIVATE cudalint-runtime-check)

if(CUDALINT_FUZZ)
  add_subdirectory(../fuzz fuzz)
endif()
