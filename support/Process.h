// Finds other programs, and runs them with no shell and under a time limit.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace cudalint {

struct Command {
  /// The program, looked up on PATH if it has no slash, and its arguments.
  std::vector<std::string> Arguments;
  std::chrono::milliseconds TimeLimit = std::chrono::seconds(20);
  /// Empty for the current directory.
  std::filesystem::path Directory;
  /// NAME=VALUE, on top of this process's environment.
  std::vector<std::string> Environment;
};

struct ProcessResult {
  /// -1 unless the program ran and exited.
  int ExitCode = -1;
  int Signal = 0;
  bool TimedOut = false;
  std::string Output;
  std::string Errors;

  bool succeeded() const { return ExitCode == 0; }
  /// "exited with status 1", "timed out" or "was killed by ...".
  std::string describeEnd() const;
};

/// Kills the program and its children at the time limit, and at a deferred
/// signal, which then throws Interrupted. A program that cannot start exits
/// with 127, and Errors says why.
ProcessResult run(const Command &What);

/// Becomes the program. Returns only if it cannot, and errno says why.
void replaceProcess(std::vector<std::string> Arguments);

/// Every executable called \p Name on PATH, in order.
std::vector<std::filesystem::path> findAllOnPath(const std::string &Name);

bool isExecutable(const std::filesystem::path &Path);

/// The running program, with links resolved.
std::filesystem::path ownExecutable();

} // namespace cudalint
