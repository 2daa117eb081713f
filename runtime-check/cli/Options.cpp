#include "runtime-check/cli/Options.h"

namespace cudalint::runtime {
namespace {

using O = VerifyOptions;

constexpr Option<O> Table[] = {
    {"--arch", "LIST", &O::Archs,
     "build for exactly these architectures: 75,80,90a or all"},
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
    {"--sanitize", "", &O::Sanitize, "also run under compute-sanitizer"},
    {"--timeout", "SECONDS", &O::Timeout,
     "the limit for one run (default: 5 for a kernel, 60 for a program)"},
    {"--compile-only", "", &O::CompileOnly, "run nothing; needs no GPU"},
    {"--write-plan", "FILE", &O::PlanToWrite,
     "compile, and save all that a run needs; needs no GPU"},
    {"--plan", "FILE", &O::PlanToRun, "run a saved plan; needs no toolkit"},
    {"--program", "", &O::Program, "link the files into a program, and run it"},
    {"--program-arg", "WORD", &O::ProgramArguments,
     "pass this to the program; may be repeated"},
    {"--expect-exit", "N", &O::ExpectedExit,
     "the program's exit status (default: 0)"},
    {"--expect-output", "TEXT", &O::ExpectedOutputs,
     "the program must print this; may be repeated"},
    {"--strict", "", &O::Strict, "exit with 2 if a kernel needs a spec"},
    {"--format", "text|json", &O::Format, "the report's format"},
    {"--cuda-path", "DIR", &O::CudaPath, "use this CUDA toolkit"},
    {"--jobs", "N", &O::Jobs,
     "compile for N targets at a time (default: one for each core)", "-j"},
    {"--help", "", &O::Help, "show this help", "-h"},
};

void checkCombination(const std::set<std::string_view> &Used) {
  auto Exclude = [&](std::string Mode,
                     std::initializer_list<const char *> Others) {
    for (const char *Other : Others)
      if (Used.contains(Mode) && Used.contains(Other))
        throw Refusal(Mode.append(" does not go with ") + Other);
  };
  Exclude("--plan", {"--arch", "--instantiate", "--nvrtc", "--against",
                     "--write-plan", "--program", "--"});
  Exclude("--program",
          {"--kernel", "--instantiate", "--nvrtc", "--spec", "--init"});
  Exclude("--init",
          {"--against", "--write-plan", "--compile-only", "--format"});
  // These belong to the run, and are given with --plan.
  Exclude("--write-plan", {"--kernel", "--sanitize", "--timeout", "--strict"});
  for (std::string Name : {"--program-arg", "--expect-exit", "--expect-output"})
    if (Used.contains(Name) && !Used.contains("--program"))
      throw Refusal(Name + " needs --program");
}

void checkValues(const VerifyOptions &Parsed) {
  checkFormat(Parsed.Format);
  if (!Parsed.PlanToRun.empty() && !Parsed.Paths.empty())
    throw Refusal("--plan does not go with a source file");
  if (Parsed.PlanToRun.empty() && Parsed.Paths.empty())
    throw Refusal("no file given; try 'cudalint verify kernel.cu' or --help");
  if (Parsed.Paths.size() > 1 && !Parsed.Program)
    throw Refusal("verify takes one file at a time, except with --program");
}

} // namespace

VerifyOptions parseVerifyOptions(std::span<const std::string> Arguments) {
  VerifyOptions Parsed;
  auto Dashes = std::ranges::find(Arguments, "--");
  std::set<std::string_view> Used = readOptions<O>(
      Table, {Arguments.begin(), Dashes}, Parsed, "nvcc's flags go after '--'");
  if (Dashes != Arguments.end()) {
    Parsed.NvccFlags.emplace(Dashes + 1, Arguments.end());
    Used.insert("--");
  }
  if (!Parsed.Help) {
    checkCombination(Used);
    checkValues(Parsed);
  }
  return Parsed;
}

std::string verifyHelp() {
  std::string Help =
      "Compiles a file's kernels for each architecture, runs every branch "
      "that\n"
      "this GPU can, and compares their outputs.\n\n"
      "Usage:\n"
      "  cudalint verify [options] [-p DATABASE] FILE [-- NVCC-FLAGS]\n"
      "  cudalint-verify [options] FILE [-- NVCC-FLAGS]\n"
      "  cudalint-verify [options] --plan=FILE\n\n"
      "Options:\n";
  return Help + describeOptions<O>(Table) +
         "\nExit status: 0 verified, 1 failed, 2 could not run.\n";
}

} // namespace cudalint::runtime
