#include "runtime-check/cli/Options.h"

namespace cudalint::runtime {

VerifyOptions parseVerifyOptions(std::span<const std::string> Arguments) {
  VerifyOptions Given = readVerifyOptions(verifyOptionTable(), Arguments);
  if (Given.Help)
    return Given;
  auto Exclude = [&](std::string Mode,
                     std::initializer_list<const char *> Others) {
    for (const char *Other : Others)
      if (Given.has(Mode) && Given.has(Other))
        throw Refusal(Mode.append(" does not go with ") + Other);
  };
  Exclude("--plan", {"--arch", "--instantiate", "--nvrtc", "--against",
                     "--write-plan", "--program", "--findings"});
  if (Given.has("--plan") && Given.NvccFlags)
    throw Refusal("--plan does not go with --");
  Exclude("--program",
          {"--kernel", "--instantiate", "--nvrtc", "--spec", "--init"});
  Exclude("--init",
          {"--against", "--write-plan", "--compile-only", "--format"});
  Exclude("--findings", {"--program", "--init", "--sanitize"});
  if (!Given.onlyBuilds())
    Exclude("--findings", {"--spec", "--kernel"});
  // These belong to the run, and are given with --plan.
  Exclude("--write-plan", {"--kernel", "--sanitize", "--timeout", "--strict"});
  for (std::string Name : {"--program-arg", "--expect-exit", "--expect-output"})
    if (Given.has(Name) && !Given.has("--program"))
      throw Refusal(Name + " needs --program");

  if (!Given.PlanToRun.empty() && !Given.Paths.empty())
    throw Refusal("--plan does not go with a source file");
  if (Given.PlanToRun.empty() && Given.Paths.empty() && Given.Findings.empty())
    throw Refusal("no file given; try 'cudalint verify kernel.cu' or --help");
  if (Given.Paths.size() > 1 && !Given.Program)
    throw Refusal("verify takes one file at a time, except with --program");
  return Given;
}

std::string verifyHelp() {
  return "Compiles a file's kernels for each architecture, runs every branch "
         "that\n"
         "this GPU can, and compares their outputs.\n\n"
         "Usage:\n"
         "  cudalint verify [options] [-p DATABASE] [--string=LINE] FILE\n"
         "                  [-- NVCC-FLAGS]\n"
         "  cudalint verify [options] --findings=REPORT|FILE [FILE]\n"
         "  cudalint-verify [options] FILE [-- NVCC-FLAGS]\n"
         "  cudalint-verify [options] --plan=FILE\n" +
         describeOptions(verifyOptionTable(),
                         "0 verified, 1 failed or a finding confirmed, 2 could "
                         "not run or not\nreproduced.");
}

} // namespace cudalint::runtime
