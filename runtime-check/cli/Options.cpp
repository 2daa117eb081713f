#include "runtime-check/cli/Options.h"

namespace cudalint::runtime {
namespace {

void checkCombination(const VerifyOptions &Given) {
  auto Exclude = [&](std::string Mode,
                     std::initializer_list<const char *> Others) {
    for (const char *Other : Others)
      if (Given.has(Mode) && Given.has(Other))
        throw Refusal(Mode.append(" does not go with ") + Other);
  };
  Exclude("--plan", {"--arch", "--instantiate", "--nvrtc", "--against",
                     "--write-plan", "--program"});
  if (Given.has("--plan") && Given.NvccFlags)
    throw Refusal("--plan does not go with --");
  Exclude("--program",
          {"--kernel", "--instantiate", "--nvrtc", "--spec", "--init"});
  Exclude("--init",
          {"--against", "--write-plan", "--compile-only", "--format"});
  // These belong to the run, and are given with --plan.
  Exclude("--write-plan", {"--kernel", "--sanitize", "--timeout", "--strict"});
  for (std::string Name : {"--program-arg", "--expect-exit", "--expect-output"})
    if (Given.has(Name) && !Given.has("--program"))
      throw Refusal(Name + " needs --program");
}

void checkValues(const VerifyOptions &Parsed) {
  if (!Parsed.PlanToRun.empty() && !Parsed.Paths.empty())
    throw Refusal("--plan does not go with a source file");
  if (Parsed.PlanToRun.empty() && Parsed.Paths.empty())
    throw Refusal("no file given; try 'cudalint verify kernel.cu' or --help");
  if (Parsed.Paths.size() > 1 && !Parsed.Program)
    throw Refusal("verify takes one file at a time, except with --program");
}

} // namespace

VerifyOptions parseVerifyOptions(std::span<const std::string> Arguments) {
  VerifyOptions Parsed = readVerifyOptions(verifyOptionTable(), Arguments);
  if (!Parsed.Help) {
    checkCombination(Parsed);
    checkValues(Parsed);
  }
  return Parsed;
}

std::string verifyHelp() {
  return "Compiles a file's kernels for each architecture, runs every branch "
         "that\n"
         "this GPU can, and compares their outputs.\n\n"
         "Usage:\n"
         "  cudalint verify [options] [-p DATABASE] FILE [-- NVCC-FLAGS]\n"
         "  cudalint-verify [options] FILE [-- NVCC-FLAGS]\n"
         "  cudalint-verify [options] --plan=FILE\n" +
         describeOptions(verifyOptionTable(), &Option<VerifyOptions>::longUsage,
                         "0 verified, 1 failed, 2 could not run.");
}

} // namespace cudalint::runtime
