#include "checks/Pass.h"
#include "checks/jit/JitChecks.h"
#include "checks/jit/ReleaseLimits.h"
#include "toolkit/Text.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

/// A command has no line of its own, so the finding stands on the file's first.
static void checkCommand(Pass &P, const ReleaseLimits &Limits) {
  std::map<std::string, ArchSet> ByCause;
  ArchSet Lacking;
  for (Arch Target : P.settings().CommandArchs)
    if (std::optional<std::string> Why = Limits.whyLacking(Target)) {
      ByCause[*Why].insert(Target);
      Lacking.insert(Target);
    }
  if (Lacking.empty())
    return;
  std::vector<std::string> Causes;
  Causes.reserve(ByCause.size());
  for (const auto &[Why, Targets] : ByCause)
    Causes.push_back(describeArchs(Targets) +
                     (Targets.size() > 1 ? ", each of which " : ", which ") +
                     Why);
  const SourceManager &Sources = P.sources();
  P.report(Sources.getLocForStartOfFile(Sources.getMainFileID()),
           "the compile command names " + join(Causes, "; and "))
      .Archs = Lacking;
}

void checkToolkitMismatch(Pass &P) {
  ReleaseLimits Limits(P.settings().Kit, P.settings().MinCuda);
  checkCommand(P, Limits);
}

} // namespace cudalint
