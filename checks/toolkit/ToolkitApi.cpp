#include "analysis/Comparison.h"
#include "analysis/toolkit/ApiUses.h"
#include "checks/Check.h"
#include "checks/fix/Fixes.h"
#include "checks/toolkit/Replacements.h"
#include "support/Text.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {
namespace {

/// A macro's fault stands in its definition, once for all its uses.
Site siteOf(const Pass &P, const ApiUse &Use) {
  if (Use.Range.isTokenRange())
    return P.site(P.sources().getSpellingLoc(Use.place()));
  Site At = P.site(Use.place());
  At.Range.End = P.locate(Use.Range.getEnd()).position();
  return At;
}

void report(Pass &P, Reporter &Out, const ApiUse &Use) {
  const ApiTable &Table = ApiTable::get();
  std::vector<Version> Having = Table.releases(Use.In);
  ReleaseMask Later = Use.later(), Earlier = Use.earlier();
  // The words do not depend on the pass, so that findings merge.
  ReleaseMask Lacking = P.settings().Releases & ~Use.In;
  bool IsRemoved = !(Lacking & ~Later), IsNew = !(Lacking & ~Earlier);
  StringRef Key = Use.Entry->Key;
  Finding &Fault = Out.report(
      siteOf(P, Use), Key,
      (Key.starts_with("<")
           ? "the header " + Key.str()
           : (Use.Call ? "this form of '" : "'") + Key.str() + "'") +
          (IsRemoved
               ? " was removed in CUDA " + Table.releases(Later).front().str()
           : IsNew ? " needs CUDA " + Having.front().str() + " or newer"
                   : " exists only in " + Table.describe(Use.In)));
  if (!(Use.Breaks & Table.nearest(P.settings().Kit.Release)))
    Fault.Level = Severity::Warning;
  if (const Replacement *With = findReplacement(Key);
      With && (Use.Breaks & Later)) {
    Fault.advise(With->advice());
    offerReplacement(P, Fault, Use, *With);
    return;
  }
  StringRef Macro = Use.Entry->versionMacro();
  if (Use.Breaks & Earlier)
    Fault.advise(("guard it with '#if " + Macro + " >= " +
                  Twine(Having.front().cudaNumber()) + "', or raise min-cuda")
                     .str());
  else if (Use.Breaks & Later)
    Fault.advise(("guard it with '#if " + Macro + " < " +
                  Twine(Table.releases(Later).front().cudaNumber()) +
                  "', or state max-cuda")
                     .str());
}

void run(Pass &P, Reporter &Out) {
  for (const ApiUse &Use : P.analysis<ApiUses>())
    if (Use.Breaks)
      report(P, Out, Use);
}

void compare(const Comparison &File, Reporter &Out) {
  for (const PassSummary &Summary : File.Passes)
    for (const auto &[Error, Switches] : Summary.BuildErrors) {
      if (Switches.empty())
        continue;
      Site At = Error.At;
      At.Notes = {{At.Where, "the flags have " + joinAsProse(Switches)}};
      Out.report(At, "",
                 "the flags switch off an operator or a conversion that this "
                 "needs: " +
                     Error.Message)
          .advise("call the toolkit's functions, such as __hadd and "
                  "__half2float, or undefine the macro with -U");
    }
}

} // namespace

extern const Check ToolkitApiCheck{.Name = "cuda-toolkit-api",
                                   .RunsOn = Side::All,
                                   .FollowsReleases = true,
                                   .Run = run,
                                   .Compare = compare};

} // namespace cudalint
