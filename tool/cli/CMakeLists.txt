add_executable(cudalint
    Fixer.cpp
  Help.cpp

  LintCommand.cpp
  Main.cpp
  Options.cpp
  Schedule.cpp
  Wire.cpp
  Workers.cpp)
target_link_libraries(cudalint PRIVATE cudalint-passes cudalint-report clang-static)
target_compile_definitions(cudalint PRIVATE CUDALINT_VERSION="${PROJECT_VERSION}")
