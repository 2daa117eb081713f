add_executable(cudalint
    Fixer.cpp
  Help.cpp

    InitCommand.cpp
  LintCommand.cpp
  Main.cpp
  Manual.cpp
  Options.cpp
  Schedule.cpp
  Scope.cpp
  Sibling.cpp
  TidyCommands.cpp
  VerifyCommand.cpp
  Wire.cpp
  Workers.cpp
  Workspace.cpp)
target_link_libraries(cudalint PRIVATE cudalint-passes cudalint-report clang-static)

