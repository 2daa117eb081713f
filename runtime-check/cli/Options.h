// The command line of `verify`. One table drives the parser and the help.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cudalint::runtime {

/// The options as written.
struct VerifyOptions {
  std::vector<std::string> Paths;
  std::optional<std::vector<std::string>> NvccFlags;

  std::vector<std::string> Archs, Kernels, Instances, ProgramArguments,
      ExpectedOutputs;
  std::string SpecFile, Against, PlanToWrite, PlanToRun, CudaPath, Format,
      Timeout, Jobs, ExpectedExit;
  bool CompileOnly = false, Init = false, UseNvrtc = false, Sanitize = false,
       Program = false, Strict = false, Help = false;
};

/// Refuses unknown options, and those that do not go together.
VerifyOptions parseVerifyOptions(std::span<const std::string> Arguments);

/// \p Text as a number in a range, or \p Default if it is empty.
int parseInRange(const std::string &Option, const std::string &Text, int Least,
                 int Most, int Default);

std::string verifyHelp();

} // namespace cudalint::runtime
