#include "tool/cli/Workspace.h"

#include "checks/Catalogue.h"
#include "support/Process.h"
#include "support/Text.h"
#include "tool/cli/Scope.h"
#include "tool/project/Selection.h"
#include "tool/report/Formats.h"
#include "tool/source/FileSystem.h"

using namespace llvm;

namespace cudalint {

static Error readSettings(const Options &Given, ProjectOptions &Into) {
  Into.DatabasePath = Given.Database;
  Into.Given.Flags = Given.NvccFlags;
  Into.Given.Checks = {Given.Checks};
  auto Checks = selectChecks(Given.Checks, allCheckNames(), Into.DefaultChecks);
  if (!Checks)
    return Checks.takeError();
  if (Checks->empty())
    return failure("'" + Given.Checks + "' leaves no check to run");
  if (!Given.MinCuda.empty())
    if (Into.Given.MinCuda = Version::parse(Given.MinCuda); !Into.Given.MinCuda)
      return failure("--min-cuda needs a CUDA release, such as 11.8, not '" +
                     Given.MinCuda + "'");
  if (Given.Archs.empty())
    return Error::success();
  return parseArchList(Given.Archs, Into.Kit).moveInto(Into.Given.Archs);
}

Expected<Workspace> Workspace::open(const Options &Given) {
  Expected<Platform> Machine =
      Platform::probe(Given.CudaPath, ownExecutable().string());
  if (!Machine)
    return Machine.takeError();
  ProjectOptions Settings = Machine->projectOptions();
  if (Error Failed = readSettings(Given, Settings))
    return Failed;
  Expected<Project> Sources = Project::open(std::move(Settings));
  if (!Sources)
    return Sources.takeError();
  Expected<std::vector<std::string>> Files = Sources->discover(Given.Paths);
  if (Files && !Given.ChangedSince.empty())
    Files = affectedSince(Given.ChangedSince, *Sources, std::move(*Files));
  if (!Files)
    return Files.takeError();
  if (Given.WithIncluders)
    *Files = withIncluders(*Sources, *Files);
  return Workspace{std::move(*Machine), std::move(*Sources), std::move(*Files)};
}

Error writeOutput(const Options &Given,
                  function_ref<void(raw_ostream &)> Write) {
  if (Given.Output.empty() || Given.Output == "-" ||
      Given.Output == "/dev/stdout") {
    outs().enable_colors(Given.Colour == "always" ||
                         (Given.Colour == "auto" && outs().has_colors() &&
                          environment("NO_COLOR").empty()));
    Write(outs());
    outs().flush();
    return Error::success();
  }
  std::string Text;
  raw_string_ostream Out(Text);
  Write(Out);
  return writeAtomically(Given.Output, Text);
}

ExitStatus conclude(const Report &Outcome, const Options &Given) {
  writeSummary(Outcome, errs());
  if (Outcome.count(Status::Failed) ||
      (Given.Strict && Outcome.count(Status::Partial)))
    return CouldNotRun;
  return Outcome.Findings.empty() ? Clean : HasFindings;
}

} // namespace cudalint
