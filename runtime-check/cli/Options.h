// The command line of `verify`. The table is inline, since `cudalint verify`
// reads the same options before it hands over.
#pragma once

#include "support/OptionTable.h"

#include <filesystem>
#include <set>

namespace cudalint::runtime {

struct VerifyOptions : CommandLine {
  std::vector<std::string> Kernels, Instances, ProgramArguments,
      ExpectedOutputs;
  std::string Archs, SpecFile, Against, PlanToWrite, PlanToRun, CudaPath,
      Format, Timeout, Jobs, ExpectedExit, Name, Findings;
  /// Only `cudalint verify` has options for these.
  std::string Database, StringLine;
  bool CompileOnly = false, Init = false, UseNvrtc = false, Sanitize = false,
       Program = false, Strict = false, Help = false;

  bool onlyBuilds() const { return CompileOnly && PlanToWrite.empty(); }

  /// Whether --findings names a source, which is to be linted, and no report.
  bool lintsForFindings() const {
    std::string Extension = std::filesystem::path(Findings).extension();
    return std::set<std::string>{".cu",  ".cuh", ".c",   ".cc", ".cpp",
                                 ".cxx", ".h",   ".hpp", ".py", ".ipynb"}
        .contains(Extension);
  }
};

inline OptionTable<VerifyOptions> verifyOptionTable() {
  using O = VerifyOptions;
  return {
      {"--arch", "LIST", &O::Archs,
       "build for exactly these architectures: 75,80,90a or all", "", true},
      {"--kernel", "GLOB", &O::Kernels,
       "run only these kernels; may be repeated"},
      {"--instantiate", "NAME", &O::Instances,
       "add a template kernel's instance: 'scale<float>'; may be repeated"},
      {"--nvrtc", "", &O::UseNvrtc, "compile with NVRTC, not nvcc"},
      {"--spec", "FILE", &O::SpecFile,
       "take launches, inputs and expected outputs from this JSON file"},
      {"--init", "", &O::Init, "draft a spec, into --spec's file or on stdout"},
      {"--against", "REVISION|FILE", &O::Against,
       "compare with this earlier version"},
      {"--findings", "FILE", &O::Findings,
       "confirm the findings in this JSON report, or those of this source, "
       "under compute-sanitizer"},
      {"--sanitize", "", &O::Sanitize, "also run under compute-sanitizer"},
      {"--timeout", "SECONDS", &O::Timeout,
       "the limit for one run (default: 5 for a kernel, 60 for a program)"},
      {"--compile-only", "", &O::CompileOnly,
       "run nothing, but hold launches to the limit on registers; needs no "
       "GPU"},
      {"--write-plan", "FILE", &O::PlanToWrite,
       "compile, and save all that a run needs; needs no GPU"},
      {"--plan", "FILE", &O::PlanToRun, "run a saved plan; needs no toolkit"},
      {"--program", "", &O::Program,
       "link the files into a program, and run it"},
      {"--program-arg", "WORD", &O::ProgramArguments,
       "pass this to the program; may be repeated"},
      {"--expect-exit", "N", &O::ExpectedExit,
       "the program's exit status (default: 0)"},
      {"--expect-output", "TEXT", &O::ExpectedOutputs,
       "the program must print this; may be repeated"},
      {"--strict", "", &O::Strict,
       "exit with 2 if a kernel needs a spec, or a fix's output is not shown "
       "to be the same"},
      {"--format", "text|json", &O::Format, "the report's format"},
      {"--name", "TEXT", &O::Name,
       "what the report calls the source (default: its path)"},
      {"--cuda-path", "DIR", &O::CudaPath, "use this CUDA toolkit"},
      {"--jobs", "N", &O::Jobs,
       "compile for N targets at a time (default: one for each core)", "-j"},
      {"--help", "", &O::Help, "show this help", "-h"},
  };
}

inline VerifyOptions readVerifyOptions(const OptionTable<VerifyOptions> &Table,
                                       std::span<const std::string> Arguments) {
  VerifyOptions Given = readOptions(
      Table, Arguments, [](auto &) { return "; nvcc's flags go after '--'"; });
  if (Given.Findings.starts_with("--"))
    throw Refusal("--findings needs a value: FILE");
  if (Given.Paths.empty() && Given.lintsForFindings())
    Given.Paths = {Given.Findings};
  return Given;
}

/// As readVerifyOptions, but refuses options that do not go together.
VerifyOptions parseVerifyOptions(std::span<const std::string> Arguments);

std::string verifyHelp();

} // namespace cudalint::runtime
