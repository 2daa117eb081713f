#include "analysis/jit/JitModel.h"

#include "analysis/host/Capability.h"
#include "analysis/jit/JitRun.h"
#include "analysis/jit/Setups.h"
#include "analysis/jit/Survey.h"
#include "analysis/jit/Unreached.h"

#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

#include <set>

using namespace clang;

namespace cudalint::jit {

/// The work allowed for one run, for all that a file needs, and for the runs
/// that it can do without. The first two grow with the code that they enter.
constexpr uint64_t RunBudget = 400'000, RunBudgetPerElement = 100;
constexpr uint64_t FileBudget = 3'000'000, FileBudgetPerElement = 150;
constexpr uint64_t SpareBudget = 600'000;
/// Up to this many calls away, a caller is run even if it gives a JIT call
/// nothing, as it may test the device first, or try again.
constexpr unsigned NearDistance = 3;
/// How often a run is made to close its gaps, and from which time on it follows
/// all that a needed helper calls.
constexpr unsigned MaxAttempts = 8, FirstThoroughAttempt = 4;

static std::string explain(const Gap &Open, const NamedDecl *Root) {
  auto Quoted = [](const NamedDecl *Named) {
    return "'" + Named->getNameAsString() + "'";
  };
  std::string Skipped = Open.Skipped ? Quoted(Open.Skipped) : "a destructor";
  switch (Open.Reached) {
  case Limit::Budget:
    return "following " + Quoted(Root) + " takes more than the budget of work";
  case Limit::CallDepth:
    return "the call of " + Skipped + " from " + Quoted(Root) +
           " is beyond the limit on the depth of calls";
  case Limit::Recursion:
    return Skipped + " is beyond the limit on recursion";
  case Limit::Helper:
    return "following " + Skipped + " takes more than the budget of work";
  case Limit::Loop:
    return "a loop that " + Quoted(Root) +
           " runs is beyond the limit on rounds";
  case Limit::Paths:
    return Quoted(Root) + " is beyond the limit on paths";
  case Limit::Length:
    return "an array or a text that " + Quoted(Root) +
           " uses is beyond the limit on length";
  }
  llvm_unreachable("unknown limit");
}

/// A caller may know that the image is a cubin, or may read the log. So a call
/// is not conclusive if it is also seen from further out.
static void preferCallers(std::deque<JitCall> &Calls) {
  // A number for each chain of calls, read from the JIT call outwards.
  llvm::DenseMap<std::pair<size_t, const Expr *>, size_t> Chains;
  auto Extend = [&](size_t Chain, const Expr *Call) {
    return Chains.try_emplace({Chain, Call}, Chains.size() + 1).first->second;
  };
  llvm::DenseSet<std::pair<size_t, const FunctionDecl *>> HaveCaller;
  std::vector<std::pair<size_t, const FunctionDecl *>> Whole;
  for (const JitCall &Each : Calls) {
    const FunctionDecl *Root = Each.Where->root()->Function;
    size_t Chain = Extend(0, Each.Call);
    for (const Context *Where = Each.Where; Where->Caller;
         Where = Where->Caller) {
      if (Each.IsConclusive && Where->Function != Root)
        HaveCaller.insert({Chain, Where->Function});
      Chain = Extend(Chain, Where->Call);
    }
    Whole.emplace_back(Chain, Root);
  }
  for (auto [Each, Seen] : llvm::zip(Calls, Whole))
    Each.IsConclusive &= !HaveCaller.contains(Seen);
}

/// Clang builds no graph for such a loop.
static bool isLoopOverDependentRange(const Stmt *Node) {
  const auto *Loop = dyn_cast<CXXForRangeStmt>(Node);
  return Loop && !Loop->getInc();
}

namespace {

/// Chooses the runs of a file, and shares the budget among them.
class Planner {
public:
  Planner(Program &Code, const Survey &Overview, std::deque<JitCall> &Calls)
      : Code(Code), Overview(Overview), Calls(Calls) {}

  /// The functions with a JIT call, and the callers of each that depends on
  /// them.
  void runNeededRoots() {
    ArrayRef<Survey::Root> Roots = Overview.roots();
    llvm::DenseMap<const Decl *, size_t> Positions;
    std::set<size_t> Pending;
    for (auto [Position, Root] : llvm::enumerate(Roots)) {
      Positions[Root.Function->getCanonicalDecl()] = Position;
      if (Root.Distance == 0)
        Pending.insert(Position);
      else if (Root.Distance > NearDistance)
        Far.insert(Root.Function);
    }
    while (!Pending.empty()) {
      const FunctionDecl *Root =
          Roots[Pending.extract(Pending.begin()).value()].Function;
      // Once the file is partial for its cost, far callers only add to that.
      if (Known.contains(Root) ||
          (Far.contains(Root) && Reported.contains(Limit::Budget)))
        continue;
      Dependence Found = cover(Root);
      Known[Root] = Found;
      if (Found != Dependence::None)
        for (const Decl *Caller : Overview.callersOf(Root))
          Pending.insert(Positions.at(Caller));
    }
  }

  void runNearCallers() {
    for (auto [Root, Distance] : Overview.roots())
      if (Distance <= NearDistance && !Known.contains(Root))
        follow(/*IsNeeded=*/false, &JitRun::runFrom, Root);
  }

  /// Templates and initialisers. Their runs know less of a callee's failures
  /// than its own has shown, so only their own calls are conclusive.
  void runOutsideFunctions() {
    auto Settle = [&](size_t Earlier, bool MayBeCalled) {
      for (JitCall &Call : llvm::drop_begin(Calls, Earlier))
        Call.IsConclusive &= !Call.Where->Caller && !MayBeCalled;
    };
    for (auto [Root, MayBeCalled] : Overview.templates()) {
      size_t Earlier = Calls.size();
      if (!anyNode(Root->getBody(), isLoopOverDependentRange))
        cover(Root);
      // A header's template is checked in the files that instantiate it.
      else if (Code.P.sources().isInMainFile(Root->getLocation()))
        Code.P.giveUp(Root->getLocation(),
                      "nothing instantiates '" + Root->getNameAsString() +
                          "', whose loop depends on a template parameter, so a "
                          "fault of a JIT call may be missed; instantiate it");
      Settle(Earlier, MayBeCalled);
    }
    for (const ValueDecl *Decl : Overview.initializers()) {
      size_t Earlier = Calls.size();
      follow(/*IsNeeded=*/true, &JitRun::runInitializer, Decl);
      Settle(Earlier, /*MayBeCalled=*/false);
    }
  }

  /// Options that another function leaves in members or globals.
  void runAfterSetups() {
    for (auto [Root, Distance] : Overview.roots())
      if (dependsOnOthers(Root))
        if (const FunctionDecl *Setup = Code.P.analysis<Setups>().of(Root);
            Setup && !Known.contains(Setup))
          follow(/*IsNeeded=*/true, &JitRun::runAfter, Root, Setup);
  }

  /// Options that a constructor prepares for a member function.
  void runAfterConstructors() {
    for (auto [Root, Distance] : Overview.roots())
      if (const auto *Method = dyn_cast<CXXMethodDecl>(Root);
          Method && Method->isInstance() && !isa<CXXConstructorDecl>(Method) &&
          !Method->getParent()->isLambda() && dependsOnOthers(Root))
        follow(/*IsNeeded=*/true, &JitRun::runOnNewObject, Method);
  }

  /// A capability that one function stores, and another compiles for.
  void runAfterQueries() {
    if (!Overview.compiles())
      return;
    const auto &Stored = Code.P.analysis<StoredCapability>();
    for (const FunctionDecl *Setup : Code.P.userFunctions())
      if (!Overview.compiles(Setup) && Stored.mayPass(Setup, Setup))
        for (auto [Root, Distance] : Overview.roots())
          if (Overview.compiles(Root) && dependsOnOthers(Root) &&
              Stored.mayPass(Setup, Root))
            follow(/*IsNeeded=*/true, &JitRun::runAfter, Root, Setup);
  }

private:
  bool dependsOnOthers(const FunctionDecl *Root) const {
    return Known.lookup(Root) != Dependence::None;
  }

  /// Where the code of \p Root begins that no run has reached, and that leads
  /// to a JIT call: to any, or only to one that is unreached too.
  SmallVector<const CFGBlock *> unreachedIn(const FunctionDecl *Root,
                                            bool ToAny) {
    auto HasCall = [&](const CFGBlock &Block) {
      return (ToAny || !Code.Reached.contains(&Block)) &&
             llvm::any_of(Block, [&](const CFGElement &Element) {
               auto Statement = Element.getAs<CFGStmt>();
               return Statement && Overview.leadsToCall(Statement->getStmt());
             });
    };
    const Body *Own = Code.bodyOf(Root);
    if (!Own || Reported.contains(Limit::Budget))
      return {};
    return unreachedStarts(*Own->Graph, Code.Reached, HasCall, Code.P.ast());
  }

  /// Runs a function, and again with ever less knowledge while that leaves code
  /// unreached.
  Dependence cover(const FunctionDecl *Root) {
    size_t First = Calls.size();
    Dependence Found = follow(/*IsNeeded=*/true, &JitRun::runFrom, Root);
    if (!unreachedIn(Root, /*ToAny=*/true).empty()) {
      Found =
          std::max(Found, follow(/*IsNeeded=*/true, &JitRun::runWide, Root));
      llvm::DenseSet<std::pair<const Expr *, const Context *>> Met;
      for (JitCall &Call : llvm::drop_begin(Calls, First))
        Call.IsConclusive &= Met.insert({Call.Call, Call.Where}).second;
    }
    for (unsigned Attempt = 1;; ++Attempt) {
      SmallVector<const CFGBlock *> Left = unreachedIn(Root, /*ToAny=*/false);
      if (Left.empty())
        return Found;
      if (Attempt == MaxAttempts) {
        report({Limit::Paths}, Root);
        return Found;
      }
      Blocks Starts = Left;
      Found = std::max(
          Found, follow(/*IsNeeded=*/true, &JitRun::runParts, Root, &Starts));
    }
  }

  /// The most that the next run may spend. A needed run can always afford its
  /// root's own code.
  uint64_t workLeft(bool IsNeeded, const Decl *Root) {
    const Body *Own = IsNeeded && Root->hasBody() ? Code.bodyOf(Root) : nullptr;
    uint64_t All =
        IsNeeded ? FileBudget + FileBudgetPerElement * Code.Size : SpareBudget;
    return All - std::min(All, Spent[IsNeeded]) +
           (Own ? RunBudgetPerElement * Own->Size : 0);
  }

  /// Makes a run until its JIT calls depend on no gap that can be closed.
  Dependence follow(bool IsNeeded, auto Start, const auto *Root,
                    const auto *...More) {
    for (unsigned Attempt = 1;; ++Attempt) {
      JitRun Each(Code, Overview, Known, Calls,
                  {.Base = RunBudget,
                   .PerElement = RunBudgetPerElement,
                   .Ceiling = workLeft(IsNeeded, Root),
                   .IsThorough = Attempt >= FirstThoroughAttempt,
                   .IsHasty = Far.contains(Root)});
      (Each.*Start)(Root, More...);
      Spent[IsNeeded] += Each.engine().spent();
      SmallVector<const Gap *> Gaps = Each.engine().gaps();
      if (Attempt < MaxAttempts && !Each.engine().isExhausted() &&
          llvm::count_if(Gaps, [&](auto *Open) { return Code.close(*Open); })) {
        Each.discardCalls();
        continue;
      }
      if (IsNeeded && !Gaps.empty())
        report(Each.engine().isExhausted() ? Gap{Limit::Budget} : *Gaps.front(),
               Root);
      return Each.onCallers();
    }
  }

  /// Each caller meets the same limit again, so the first of a kind will do.
  void report(const Gap &Open, const NamedDecl *Root) {
    if (Reported.insert(Open.Reached).second)
      Code.P.giveUp(Open.At        ? Open.At->getBeginLoc()
                    : Open.Skipped ? Open.Skipped->getLocation()
                                   : Root->getLocation(),
                    explain(Open, Root) +
                        ", so a fault of a JIT call may be missed; simplify "
                        "the code that prepares the call");
  }

  Program &Code;
  const Survey &Overview;
  std::deque<JitCall> &Calls;
  Dependences Known;
  /// Their runs repeat much that those of their callees have shown in detail.
  llvm::DenseSet<const Decl *> Far;
  /// By whether the runs were needed.
  uint64_t Spent[2] = {};
  std::set<Limit> Reported;
};

struct JitModel {
  explicit JitModel(Pass &P);

  /// Owns the places and terms that the calls refer to.
  std::optional<Program> Code;
  std::deque<JitCall> Calls;
};

} // namespace

JitModel::JitModel(Pass &P) {
  Survey Overview(P);
  if (Overview.roots().empty() && Overview.templates().empty() &&
      Overview.initializers().empty())
    return;
  Planner Plan(Code.emplace(P), Overview, Calls);
  Plan.runNeededRoots();
  Plan.runNearCallers();
  Plan.runOutsideFunctions();
  Plan.runAfterConstructors();
  Plan.runAfterSetups();
  Plan.runAfterQueries();
  preferCallers(Calls);
}

const std::deque<JitCall> &jitCalls(Pass &P) {
  return P.analysis<JitModel>().Calls;
}

} // namespace cudalint::jit
