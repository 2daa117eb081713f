#include "tool/cli/Workspace.h"

#include "checks/Catalogue.h"
#include "support/Process.h"
#include "support/Text.h"
#include "tool/cli/Scope.h"
#include "tool/project/Selection.h"

using namespace llvm;

namespace cudalint {

static void readSettings(const Options &Given, ProjectOptions &Into) {
  Into.DatabasePath = Given.Database;
  Into.Given.Flags = Given.NvccFlags;
  Into.Given.Checks = {Given.Checks};
  if (require(selectChecks(Given.Checks, allCheckNames(), Into.DefaultChecks))
          .empty())
    throw Refusal("'" + Given.Checks + "' leaves no check to run");
  if (!Given.MinCuda.empty())
    if (Into.Given.MinCuda = Version::parse(Given.MinCuda); !Into.Given.MinCuda)
      throw Refusal("--min-cuda needs a CUDA release, such as 11.8, not '" +
                    Given.MinCuda + "'");
  if (!Given.Archs.empty())
    Into.Given.Archs = require(parseArchList(Given.Archs, Into.Kit));
}

Workspace Workspace::open(const Options &Given) {
  Platform Machine =
      require(Platform::probe(Given.CudaPath, ownExecutable().string()));
  ProjectOptions Settings = Machine.projectOptions();
  readSettings(Given, Settings);
  Project Sources = require(Project::open(std::move(Settings)));
  std::vector<std::string> Files = require(Sources.discover(Given.Paths));
  if (!Given.ChangedSince.empty())
    Files = require(affectedSince(Given.ChangedSince, Sources, Files));
  if (Given.WithIncluders)
    Files = withIncluders(Sources, Files);
  return {std::move(Machine), std::move(Sources), std::move(Files)};
}

void writeOutput(const Options &Given,
                 function_ref<void(raw_ostream &)> Write) {
  if (Given.Output.empty() || Given.Output == "-" ||
      Given.Output == "/dev/stdout") {
    outs().enable_colors(Given.Colour == "always" ||
                         (Given.Colour == "auto" && outs().has_colors() &&
                          environment("NO_COLOR").empty()));
    Write(outs());
    outs().flush();
    return;
  }
  std::string Text;
  raw_string_ostream Out(Text);
  Write(Out);
  saveAtomically(displayPath(Given.Output), Text);
}

} // namespace cudalint
