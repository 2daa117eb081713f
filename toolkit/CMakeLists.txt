add_library(cudalint-toolkit STATIC
  Arch.cpp
  Guards.cpp
  Process.cpp
  Ptxas.cpp
  PtxHeader.cpp
  PythonEnvironment.cpp
  ReleaseLimits.cpp
  Releases.cpp
  Text.cpp
  Toolkit.cpp
  Version.cpp)
target_include_directories(cudalint-toolkit PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
