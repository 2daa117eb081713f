#include "analysis/MacroComparisons.h"
#include "analysis/toolkit/VersionMacros.h"
#include "checks/Check.h"
#include "checks/fix/Builds.h"
#include "checks/fix/FixBuilder.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {
namespace {

// Every fix turns on a branch that some release did not compile before.
constexpr bool IsSafe = false;

void checkScale(Pass &P, Reporter &Out, const Threshold &Limit,
                SourceLocation Loc) {
  const VersionNumber *Number = findVersionNumber(Limit.Macro);
  // With no header, a flag may give the name a scale of the project's own.
  if (!Number || Limit.Divisor != 1 || Number->isOnScale(Limit.Value) ||
      !P.isUserCode(Limit.Loc) ||
      (Limit.Value < 1000 &&
       !P.ast().Idents.get(Limit.Macro).hadMacroDefinition()))
    return;
  std::optional<Version> Meant = Number->meantBy(Limit.Value);
  Version Shown = Meant.value_or(Number->Example);
  std::string Spelt = std::to_string(Number->spell(Shown));
  Finding &Fault = Out.report(
      P.site(Loc), Limit.Macro.str() + " " + std::to_string(Limit.Value),
      Limit.Macro + " is " + Spelt + " for " + Number->Product + " " +
          Shown.str() + ", and " + Twine(Limit.Value) +
          " stands for no release" +
          (Meant ? "; did you mean " + Spelt + "?" : ""));
  // Other comparisons may need the macro as it is.
  if (std::optional<Note> Definition = P.macroNote(Limit.Loc, Loc)) {
    Fault.Notes.push_back(*Definition);
  } else if (Meant) {
    FixBuilder Fix(P, "write " + Spelt, IsSafe);
    Fix.replace(writtenRange(P, Limit.Loc), Spelt);
    Fix.offer(Fault);
  }
}

/// Turns `MAJOR >= a && MINOR >= b` into `MAJOR >= a && (MAJOR > a || ...)`.
void offerOrder(Pass &P, Finding &Fault, const VersionTest &Test,
                const VersionParts &Pair) {
  auto Only = [&](StringRef Macro) -> const Threshold * {
    auto IsOf = [&](const Threshold &Limit) { return Limit.Macro == Macro; };
    auto Found = llvm::find_if(Test.Thresholds, IsOf);
    return llvm::count_if(Test.Thresholds, IsOf) == 1 &&
                   !P.macroNote(Found->Loc, Test.Keyword) &&
                   !P.macroNote(Found->MacroLoc, Test.Keyword) &&
                   llvm::is_contained({tok::greater, tok::greaterequal},
                                      Found->Operator)
               ? &*Found
               : nullptr;
  };
  const Threshold *Major = Only(Pair.Major), *Minor = Only(Pair.Minor);
  if (!Major || !Minor)
    return;
  CharSourceRange Range = writtenRange(P, {Minor->MacroLoc, Minor->Loc});
  StringRef Text = textOf(P, Range);
  if (Text.contains('(') || Text.contains(')'))
    return;
  FixBuilder Fix(P, "let a newer major version pass", IsSafe);
  Fix.replace(Range,
              "(" + Pair.Major + " > " +
                  Twine(Major->Value + (Major->Operator == tok::greater)) +
                  " || " + Text + ")");
  Fix.offer(Fault);
}

void checkParts(Pass &P, Reporter &Out, const VersionTest &Test) {
  for (const VersionParts &Pair : allVersionParts()) {
    bool OfNewer = Test.MinorOfNewer == Pair.Minor;
    if (!OfNewer && Test.MinorOfOlder != Pair.Minor)
      continue;
    Finding &Fault = Out.report(
        P.site(Test.Keyword), Pair.Minor,
        Pair.Minor + " is also tested for " + (OfNewer ? "newer" : "older") +
            " major versions, in each of which it starts again at 0");
    Fault.advise("test it only where " + Pair.Major.str() + " is equal");
    if (OfNewer)
      offerOrder(P, Fault, Test, Pair);
  }
}

void checkDefined(Pass &P, Reporter &Out, const VersionTest &Test) {
  const VersionNumber *Number = findVersionNumber(Test.Undefined);
  if (!Number || P.file().IsHeader || P.file().MissesHeader)
    return;
  // Code may ask whether an optional library is there, and C++ may be built
  // with no CUDA. A macro of the project's own is its affair.
  bool ComesLater = P.ast().Idents.get(Number->Macro).hadMacroDefinition();
  if ((!ComesLater && !(P.isCuda() && Number->Product == "CUDA")) ||
      !buildsOf(P).definitionsOf(Number->Macro).empty())
    return;
  std::string Header = "<" + Number->Header.str() + ">";
  Finding &Fault =
      Out.report(P.site(Test.Keyword), Number->Macro,
                 Number->Macro + " is not defined here, as " + Header +
                     " has not been included; this condition is the same for "
                     "every release");
  auto [File, Offset] = P.sources().getDecomposedLoc(Test.Keyword);
  // Any other header may also serve builds that have no such library.
  if (File != P.sources().getMainFileID() &&
      !Fault.Where.Path.ends_with(".cuh"))
    return;
  if (auto Place = buildsOf(P).includePlaces(File).placeFor(Offset)) {
    FixBuilder Fix(P, "include " + Header, IsSafe);
    Fix.insert(P.sources().getComposedLoc(File, *Place),
               "#include " + Header + "\n");
    Fix.offer(Fault);
  }
}

void run(Pass &P, Reporter &Out) {
  for (const VersionTest &Test : P.file().Releases.Tests) {
    for (const Threshold &Limit : Test.Thresholds)
      checkScale(P, Out, Limit, Test.Keyword);
    checkParts(P, Out, Test);
    checkDefined(P, Out, Test);
  }
  for (const auto &[Limit, Loc] : P.analysis<MacroComparisons>())
    checkScale(P, Out, Limit, Loc);
}

} // namespace

extern const Check VersionMacroCheck{
    .Name = "cuda-toolkit-version-macro",
    .Level = Severity::Warning,
    .RunsOn = Side::All,
    .Words = {"cudaversion>",     "cudaversion<",     "cudaversion=",
              "cudaversion)",     "cudartversion",    "cublasversion",
              "cublasverminor",   "cudnnversion",     "cudnnminor",
              "ncclversioncode",  "ncclminor",        "thrustversion",
              "thrustminor",      "cubversion",       "cubminor",
              "ccclversion",      "ccclminor",        "cudaccverminor",
              "cusparseverminor", "cusolververminor", "cufftverminor",
              "cudaapiverminor",  "<cudaversion",     ">cudaversion",
              "<=cudaversion",    ">=cudaversion",    "==cudaversion"},
    .Run = run};

} // namespace cudalint
