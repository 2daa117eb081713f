#include "checks/analysis/jit/JitModel.h"
#include "checks/analysis/jit/Syntax.h"
#include "checks/jit/JitChecks.h"
#include "checks/jit/ReleaseLimits.h"
#include "checks/jit/VersionTests.h"
#include "toolkit/Releases.h"
#include "toolkit/Text.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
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

/// Code that is chosen by the CUDA version need not suit the oldest release.
static ReleaseLimits limitsAt(SourceLocation Loc, Pass &P) {
  const CheckSettings &Settings = P.settings();
  bool IsChosen =
      Settings.MinCuda && (isUnderVersionTest(Loc, P) || choosesByVersion(P));
  return {Settings.Kit, IsChosen ? std::nullopt : Settings.MinCuda};
}

static void checkFlag(Pass &P, const jit::Step &Call, const jit::Arrival &Seen,
                      const jit::Spelling &Flag) {
  bool IsName =
      Flag.Text.starts_with("sm_") || Flag.Text.starts_with("compute_");
  std::optional<Arch> Target = Arch::parse(Flag.Text);
  if (!IsName || !Target || !Flag.FirstDigit)
    return;
  // An old flag that only old devices get harms no device that the toolkit has.
  const ArchSupport *Support = findArchSupport(*Target);
  if (Seen.IsCapabilityBounded && (!Support || Support->RemovedIn))
    return;
  SourceLocation Loc = Flag.FirstDigit->getBeginLoc();
  if (std::optional<std::string> Why = limitsAt(Loc, P).whyLacking(*Target))
    P.report(Loc, "'" + Flag.Text + "' " + *Why)
        .Notes.push_back(P.note(Call.Loc, "the flag goes to '" +
                                              Call.Entry->Name + "' here"));
}

static void checkFlags(Pass &P) {
  llvm::DenseSet<std::pair<const Expr *, StringRef>> Checked;
  for (const jit::Step &Call : P.analysis<jit::JitModel>().steps()) {
    if (Call.TestsNvrtcVersion || Call.AsksForSupportedArchs ||
        Call.IsRetriedWithOtherArch)
      continue;
    for (const jit::Arrival &Seen : Call.Arrivals)
      for (const jit::Spelling &Flag : Seen.Archs)
        if (Checked.insert({Flag.FirstDigit, Flag.Text}).second)
          checkFlag(P, Call, Seen, Flag);
  }
}

/// Leaves out a directive whose value may go on in another piece of text, or
/// that is only a pattern to search for.
static PtxHeader wholeDirectivesIn(StringRef Text) {
  PtxHeader Header = parsePtxHeader(Text);
  auto IsWhole = [&](size_t Offset) {
    StringRef Rest =
        Text.substr(Offset)
            .drop_until(llvm::isSpace)
            .ltrim()
            .drop_while([](char Letter) {
              return llvm::isAlnum(Letter) || Letter == '_' || Letter == '.';
            });
    return !Rest.empty() && (llvm::isSpace(Rest.front()) ||
                             Rest.front() == ',' || Rest.front() == '/');
  };
  if (!IsWhole(Header.IsaOffset))
    Header.Isa.reset();
  if (!IsWhole(Header.TargetOffset))
    Header.Target.reset();
  return Header;
}

namespace {

class EmbeddedPtxChecker : public DynamicRecursiveASTVisitor {
public:
  explicit EmbeddedPtxChecker(Pass &P) : P(P) {
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool VisitCallExpr(CallExpr *Call) override {
    StringRef Name = jit::calledName(Call);
    if (Name.contains("find") || Name.contains("cmp") || Name == "strstr" ||
        Name == "compare" || Name == "contains" || Name.ends_with("_with"))
      for (const Expr *Argument : Call->arguments())
        Patterns.insert(Argument->IgnoreUnlessSpelledInSource());
    return true;
  }

  bool VisitStringLiteral(StringLiteral *Text) override {
    if (Text->getCharByteWidth() == 1 && !Patterns.contains(Text))
      check(
          Text->getBytes(),
          [&](size_t Offset) {
            return Text->getLocationOfByte(Offset, P.sources(),
                                           P.ast().getLangOpts(),
                                           P.ast().getTargetInfo());
          },
          Text);
    return true;
  }

  bool VisitVarDecl(VarDecl *Array) override {
    const auto *List = dyn_cast_or_null<InitListExpr>(Array->getInit());
    if (List && Array->getType()->isArrayType() &&
        Array->getType()->getBaseElementTypeUnsafe()->isCharType())
      check(
          jit::leadingBytes(Array),
          [&](size_t Offset) { return List->getInit(Offset)->getBeginLoc(); },
          List);
    return true;
  }

private:
  void check(StringRef Text,
             llvm::function_ref<SourceLocation(size_t)> LocateByte,
             const Expr *Whole) {
    PtxHeader Header = wholeDirectivesIn(Text);
    if ((!Header.Isa && !Header.Target) || !P.isUserCode(Whole->getBeginLoc()))
      return;
    // The driver that it is chosen for may be newer than the toolkit.
    bool IsChosen = choosesByVersion(P);
    for (const PtxFault &Fault :
         limitsAt(Whole->getBeginLoc(), P).faultsIn(Header))
      if (Fault.FailsEverywhere || !IsChosen)
        P.report(LocateByte(Fault.Offset), Fault.Message);
  }

  Pass &P;
  llvm::DenseSet<const Expr *> Patterns;
};

} // namespace

void checkToolkitMismatch(Pass &P) {
  checkCommand(P, ReleaseLimits(P.settings().Kit, P.settings().MinCuda));
  checkFlags(P);
  EmbeddedPtxChecker Checker(P);
  for (Decl *TopLevel : P.file().UserDecls)
    Checker.TraverseDecl(TopLevel);
}

} // namespace cudalint
