// A loop is followed round by round while that is cheap. Then the path forgets
// what a round changes, and makes one round that stands for all the others.
#include "analysis/symbolic/BodyRun.h"

#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cudalint::symbolic {

/// A loop is followed until its rounds have cost this much: enough for a small
/// table, and less where the rounds branch.
constexpr unsigned MaxLoopCost = 40;
constexpr unsigned MaxNeededLoopCost = 4096;
constexpr unsigned BranchingRoundCost = 3;
constexpr unsigned EndlessRoundCost = 20;
/// The rounds of a loop whose condition is unknown.
constexpr unsigned MaxGuessedRounds = 2;

void BodyRun::reach(unsigned Rank) {
  if (Rank <= NestEnd)
    return;
  NestEnd = Code.LoopEnd[Rank];
  OfUnknownLength.clear();
  Run.Current.LoopDeadline =
      NestEnd ? std::min(CallersDeadline, Run.spent() + Run.allowance())
              : CallersDeadline;
}

static bool isMissingOrLiteral(const Expr *Condition) {
  return !Condition || isa<IntegerLiteral, CXXBoolLiteralExpr>(
                           Condition->IgnoreParenImpCasts());
}

/// False for an endless loop, and for null, which is one that jumps make.
static bool hasCondition(const Stmt *Loop) {
  const Expr *Condition = nullptr;
  if (const auto *For = dyn_cast_or_null<ForStmt>(Loop))
    Condition = For->getCond();
  else if (const auto *Range = dyn_cast_or_null<CXXForRangeStmt>(Loop))
    Condition = Range->getCond();
  else if (const auto *While = dyn_cast_or_null<WhileStmt>(Loop))
    Condition = While->getCond();
  else if (const auto *Do = dyn_cast_or_null<DoStmt>(Loop))
    Condition = Do->getCond();
  return !isMissingOrLiteral(Condition);
}

/// Whether a condition or a jump can end a loop.
static bool hasExit(const Stmt *Loop) {
  return hasCondition(Loop) ||
         anyNode(Loop, llvm::IsaPred<BreakStmt, ReturnStmt, GotoStmt>);
}

bool BodyRun::startRound(const CFGBlock &From, const CFGBlock &Head, State &S) {
  const Stmt *Written = From.getLoopTarget();
  LoopProgress Loop = S.Running.Loops.lookup(rankOf(Head));
  Loop.Written = Written;
  // Nothing is lost to a limit if the code does not tell the number of rounds.
  bool HasLength = !OfUnknownLength.contains(Written) && hasExit(Written);
  bool IsNeeded = HasLength && Run.Code.Needed.contains(Written);
  Loop.Cost += !IsNeeded && isMissingOrLiteral(Head.getLastCondition())
                   ? EndlessRoundCost
               : S.Forks != Loop.ForksBefore ? BranchingRoundCost
                                             : 1;
  Loop.ForksBefore = S.Forks;
  bool IsLate = Run.spent() > Run.frame().LoopDeadline &&
                !S.Running.Guesses.contains(Written);
  if (Loop.WidenedRounds > 0) {
    // What the last round did may leave the loop, through its condition.
    if (Loop.WidenedRounds++ > 1 || !hasCondition(Written) ||
        isa<DoStmt>(Written))
      return false;
    if (auto Guess = S.Running.Guesses.find(Written);
        Guess != S.Running.Guesses.end())
      Guess->second.Count = MaxGuessedRounds;
  } else if (Loop.Earlier) {
    S.join(*std::exchange(Loop.Earlier, nullptr),
           HasLength ? Run.leaveGap(Limit::Loop, nullptr, Written) : nullptr);
    Loop.WidenedRounds = 1;
  } else if (IsNeeded ? Loop.Cost >= MaxNeededLoopCost
                      : Loop.Cost >= MaxLoopCost || IsLate) {
    Loop.Earlier = std::make_shared<State>(S);
  }
  S.Running.Loops[rankOf(Head)] = std::move(Loop);
  return true;
}

void BodyRun::guessRound(const CFGBlock &Test, const Value &Tested, State S,
                         bool MayRepeat) {
  const Stmt *Written = Test.getTerminatorStmt();
  const CFGBlock *First = Test.succ_begin()[0], *After = Test.succ_begin()[1];
  if (First && isa<DoStmt>(Written))
    First = *First->succ_begin();
  GuessedRounds Rounds = S.Running.Guesses.lookup(Written);
  // A round for all the later ones adds nothing unless it reaches more code.
  if (Rounds.ReachedBefore == Run.blocksReached())
    return;
  Rounds.End = After ? rankOf(*After) : Code.Rank.size();
  bool LeavesCodeOut =
      First && rankOf(*First) < Rounds.End &&
      Reached.find_first_unset_in(rankOf(*First), Rounds.End) >= 0;
  std::shared_ptr<const State> Earlier = std::exchange(Rounds.Earlier, nullptr);
  bool IsFirst = ++Rounds.Count == 1;
  if (IsFirst || (MayRepeat && (Rounds.Count <= MaxGuessedRounds ||
                                (Earlier && LeavesCodeOut)))) {
    State Inside = S;
    if (Rounds.Count > MaxGuessedRounds) {
      Inside.join(*Earlier);
      Rounds.ReachedBefore = Run.blocksReached();
    } else if (Rounds.Count == MaxGuessedRounds &&
               (LeavesCodeOut || Run.IsWide)) {
      Rounds.Earlier = std::make_shared<State>(S);
    }
    Inside.Running.Guesses[Written] = std::move(Rounds);
    take(Test, Tested, true, std::move(Inside));
  }
  // After widening, it is the engine that does not know the length.
  if (!Tested.Sym || !Tested.Sym->Cause || Tested.Sym->Cause->At != Written)
    OfUnknownLength.insert(Written);
  if (Earlier && Run.IsWide)
    S.join(*Earlier);
  take(Test, Tested, false, std::move(S));
}

void BodyRun::noteJump(const CFGBlock &From, const CFGBlock &To,
                       const State &S) {
  const Stmt *Jump = From.getTerminatorStmt();
  bool LeavesAll =
      &To == &Code.Graph->getExit() || isa_and_nonnull<GotoStmt>(Jump);
  for (const auto &[Head, Loop] : S.Running.Loops)
    if (!hasCondition(Loop.Written) &&
        (LeavesAll || rankOf(To) > Code.LoopEnd[Head] ||
         Code.Broken.lookup(Jump) == Loop.Written))
      OfUnknownLength.insert(Loop.Written);
}

void BodyRun::leaveLoops(unsigned Rank, State &S) const {
  auto EraseIf = [](auto &Map, auto IsOver) {
    for (auto Next = Map.begin(); Next != Map.end();)
      if (auto Entry = Next++; IsOver(*Entry))
        Map.erase(Entry);
  };
  EraseIf(S.Running.Loops, [&](const auto &Loop) {
    return Rank == Loop.first || Rank > Code.LoopEnd[Loop.first];
  });
  EraseIf(S.Running.Guesses,
          [&](const auto &Loop) { return Rank >= Loop.second.End; });
}

} // namespace cudalint::symbolic
