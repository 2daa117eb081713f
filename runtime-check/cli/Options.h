// The command line of `verify`.
#pragma once

#include "runtime-check/cli/OptionTable.h"

#include <optional>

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

std::string verifyHelp();

} // namespace cudalint::runtime
