#include "tool/passes/PassLoop.h"

#include "analysis/device/ExecutionSpace.h"
#include "tool/passes/Invocation.h"
#include "tool/passes/SkippedCode.h"
#include "tool/passes/UnknownMacros.h"
#include "tool/project/MissingHeaders.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cudalint {

static std::string nameOf(PassTarget Target) {
  return Target ? Target->name() : "the host";
}

static void noteErrors(Pass &P, const Parse &Parsed, const TargetSpace &Space) {
  PassSummary &Summary = P.Summary;
  Summary.Lost = findLostCode(P, Parsed);
  Summary.HeaderWasMissing = !Parsed.Included.Missing.empty();
  for (const LostCode &Lost : Summary.Lost)
    Summary.LostLines.insert(Lost.line());
  if (!Summary.Lost.empty() && P.isCuda()) {
    Summary.OtherLibraries = Coverage(P, Parsed, Space).strictlyInLibraries();
    for (const ArchRegion &Region : Parsed.Log.Regions)
      Summary.OtherCode |= Region.InUserCode ? Region.Differs : 0;
    Summary.HasHostCode =
        any_of(P.userFunctions(), [](const clang::FunctionDecl *Function) {
          return executionSpace(*Function) == ExecutionSpace::Host &&
                 !Function->isConstexpr() && !Function->isInlined();
        });
  }
  if (const auto &Directive = Parsed.Errors.RefusedBy;
      Directive && Summary.Target)
    Summary.RefusedBy = LostCode{Directive->What, P.site(Directive->UserLoc),
                                 "#error " + Directive->Message};
}

/// Whether a pass on borrowed libraries is as good as one on its own.
static bool fits(Pass &P, const Parse &Parsed, Coverage &Alike, TargetMask Own,
                 const std::set<LineId> &LostBefore) {
  return !Parsed.Errors.Fatal && !Parsed.Errors.RefusedBy &&
         Alike.differences(Own).empty() &&
         all_of(findLostCode(P, Parsed), [&](const LostCode &Lost) {
           return LostBefore.contains(Lost.line());
         });
}

PassLoop::PassLoop(const LintContext &Run, const Unit &File,
                   const ArchSet &Archs, const CheckSettings &Settings,
                   Inputs &Read, UnitResult &Result)
    : Space(unite(Run.Machine.Kit.archs(), Archs)), Run(Run), File(File),
      Settings(Settings), Read(Read), Result(Result) {
  if (!Run.Options.Exhaustive && File.Lang == Language::Cuda)
    ParseOne = makePreambleParser(Run, File, Archs, Result.Trace);
  if (Error Failed =
          createInvocation(Run.Machine, File, Archs).moveInto(Invocation))
    Result.fail(ReasonKind::BadFlags, toString(std::move(Failed)));
}

std::optional<PassLoop::EarlierPass>
PassLoop::passToShareWith(TargetMask Own) const {
  for (TargetMask Sharing : {Own, TargetMask()})
    for (const EarlierPass &Earlier : EarlierPasses)
      if (!(Earlier.OtherLibraries & Own) && !(Earlier.OtherIncludes & Sharing))
        return Earlier;
  return std::nullopt;
}

std::vector<PassSummary> PassLoop::cover(TargetMask Pending, Inspector Inspect,
                                         std::vector<Skimmed> *Unread) {
  std::vector<PassSummary> Passes;
  auto Accept = [&](Pass &P, const Parse &Parsed, Coverage &Alike) {
    noteErrors(P, Parsed, Space);
    noteCoverage(P, Alike, Pending,
                 Parsed.Errors.Errors.empty() ? Unread : nullptr);
    noteReasons(P, Parsed);
    Pending &= ~P.Summary.Covered;
    if (!P.Summary.RefusedBy)
      Inspect(P);
    // It scans the headers, which an editor need not wait for.
    noteFiles(P, Parsed);
    for (const Note &Gap : P.gaveUp())
      Result.addReason(ReasonKind::GaveUp, "the analysis gave up at " +
                                               Run.describe(Gap.Where) + ": " +
                                               Gap.Message);
    Passes.push_back(P.Summary);
  };
  while (Pending && Result.State != Status::Failed && !Result.LacksBodies) {
    ArchSet Left = Space.archs(Pending);
    PassTarget Target = Left.empty() ? PassTarget() : *Left.rbegin();
    TargetMask Own = Space.bit(Target);
    if (std::optional<EarlierPass> Earlier = passToShareWith(Own))
      consumeError(
          parseFor(Target, Earlier->Target, [&](Pass &P, Parse &Parsed) {
            if (Coverage Alike(P, Parsed, Space, Sought);
                fits(P, Parsed, Alike, Own, Earlier->LostLines))
              Accept(P, Parsed, Alike);
          }));
    if (!(Pending & Own))
      continue;
    if (Error Failed = parseFor(Target, Target, [&](Pass &P, Parse &Parsed) {
          Coverage Alike(P, Parsed, Space, Sought);
          Accept(P, Parsed, Alike);
          if ((Pending || (Unread && !Unread->empty())) &&
              !Run.Options.Exhaustive && !P.Summary.RefusedBy)
            EarlierPasses.insert(EarlierPasses.begin(),
                                 {Target, Alike.inLibraries(),
                                  Parsed.Log.OtherIncludes,
                                  P.Summary.LostLines});
        }))
      Result.fail(ReasonKind::ParserFailed, toString(std::move(Failed)));
  }
  return Passes;
}

std::vector<PassSummary> PassLoop::skim(ArrayRef<Skimmed> Unread,
                                        Inspector Inspect) {
  SaveAndRestore Skimming(Sought, Unread);
  return cover(targetsOf(Unread), Inspect);
}

std::optional<PassSummary> PassLoop::reparse(PassTarget Target,
                                             PassTarget Libraries) {
  std::optional<PassSummary> Summary;
  consumeError(parseFor(Target, Libraries, [&](Pass &P, Parse &Parsed) {
    if (Parsed.Errors.Fatal)
      return;
    noteErrors(P, Parsed, Space);
    Summary = P.Summary;
    Summary->OtherLibraries = Coverage(P, Parsed, Space).strictlyInLibraries();
  }));
  return Summary;
}

Error PassLoop::parseFor(PassTarget Target, PassTarget Libraries,
                         function_ref<void(Pass &, Parse &)> Inspect,
                         const Pose *Posing) {
  Result.Trace.push_back(
      (Sought.empty() ? "pass for " : "skim for ") + nameOf(Target) +
      (Target == Libraries ? ""
                           : ", with the libraries of " + nameOf(Libraries)) +
      (Posing ? ", as CUDA " + Posing->Release.str() : ""));
  ParseRequest Request{*Invocation, Run,  File,    Space,  Target,
                       Libraries,   Read, nullptr, Posing, !Sought.empty()};
  return ParseOne(Request, [&](Parse &Parsed) {
    Pass P(std::move(Parsed.File), Settings, Target);
    P.Summary.Libraries = Libraries;
    Inspect(P, Parsed);
  });
}

/// Finds those of \p Pending that the pass stands for.
void PassLoop::noteCoverage(Pass &P, Coverage &Alike, TargetMask Pending,
                            std::vector<Skimmed> *Left) {
  PassSummary &Summary = P.Summary;
  TargetMask Own = Space.bit(Summary.Target);
  Summary.Covered = Run.Options.Exhaustive ? Own : Pending;
  for (const Difference &Apart :
       Alike.differences(Summary.Covered & ~Own, Left)) {
    Summary.Covered &= ~Apart.Targets;
    std::vector<std::string> Names = archNames(Space.archs(Apart.Targets));
    if (Apart.Targets & HostBit)
      Names.emplace_back("the host");
    Result.Trace.push_back("  not for " + llvm::join(Names, ", ") + ": " +
                           Apart.Cause);
  }
  // The host's pass goes on where a device pass is turned down.
  if (Summary.RefusedBy)
    Summary.Covered &= ~HostBit;
  Summary.Archs = Space.archs(Summary.Covered);
  Summary.ForHost = Summary.Covered & HostBit;
  P.Replaced = Alike.replacedOn(Summary.Covered);
}

void PassLoop::noteFiles(Pass &P, const Parse &Parsed) {
  SkippedCode Skipped = findSkippedCode(P, Parsed, File, Run, Scans);
  Result.addFiles(Parsed.Included.UserFiles, Skipped.SwitchedOff);
  set_union(Result.HidingSwitches, Skipped.HidingSwitches);
  for (const auto &[Path, Lines] : Skipped.Lines)
    set_union(Result.SkippedLines[Path], Lines);
}

void PassLoop::noteReasons(Pass &P, const Parse &Parsed) {
  if (Parsed.LacksBodies)
    Result.LacksBodies = Parsed.LacksBodies;
  if (Parsed.Errors.RefusedBy && P.Summary.Target)
    return;
  if (const auto &Fatal = Parsed.Errors.Fatal)
    Result.fail(ReasonKind::ParserFailed,
                "the parser gave up at " + Run.describe(P.locate(Fatal->Loc)) +
                    ": " + Fatal->Message);
  Result.MissesConstant |=
      any_of(Parsed.Errors.Errors, [](const ParseErrors::Error &Error) {
        return Error.MayBeConstant && Error.UserLoc.isValid();
      });
  std::vector<std::string> Missing = Parsed.Included.Missing;
  noteApi(P, Missing);
  for (StringRef Header : ArrayRef(Missing).take_front(MaxReasonsOfAKind))
    if (Explained.insert(Header).second)
      Result.addReason(ReasonKind::MissingHeader,
                       explainMissingHeader(Header, File));
  if (!Missing.empty() && !P.Summary.Lost.empty() && P.isCuda())
    Result.UnknownMacros.merge(findUnknownMacros(P, Parsed));
}

} // namespace cudalint
