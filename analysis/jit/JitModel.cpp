#include "analysis/jit/JitModel.h"

#include "analysis/host/Capability.h"
#include "analysis/jit/Inputs.h"
#include "analysis/jit/Survey.h"
#include "analysis/symbolic/library/Library.h"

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

static std::string explain(const Gap &Open, const FunctionDecl *Root) {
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

namespace {

/// One run of the engine, with all trackers.
struct JitRun {
  JitRun(Program &Code, const Survey &Overview, const Dependences &Known,
         std::deque<JitCall> &Calls, Budget Allowed)
      : Calls(Calls), Earlier(Calls.size()), Model(Overview.compiles()),
        Run(Code, Allowed) {
    llvm::append_values(
        Trackers, recordCalls(Overview, Trackers, Calls), trackOptions(),
        trackImages(), trackTermination(), trackLifetimes(), trackLogs(),
        trackCapability(Overview.compiles()), trackInputs(Known, OnCallers));
    Run.add(Model);
    for (const auto &Each : Trackers)
      Run.add(*Each);
  }

  void runFrom(const FunctionDecl *Root) {
    Run.explore(Root);
    for (const auto &Each : Trackers)
      Each->conclude(Run, met());
  }

  /// Runs a member function right after each constructor of its class.
  void runOnNewObject(const CXXMethodDecl *Method) {
    const Place *This = anyObject();
    runSetUp(Method, This, Run.construct(Method->getParent(), This));
  }

  void runAfter(const FunctionDecl *Root, const FunctionDecl *Setup) {
    const Place *This = anyObject();
    runSetUp(Root, Setup->getParent() == Root->getParent() ? This : anyObject(),
             Run.runRoot(Setup, This, State(Run)).Normal);
  }

  JitCalls met() { return llvm::drop_begin(Calls, Earlier); }

  const Place *anyObject() { return Run.Code.World.callersObject(); }

  /// Others may run in between, so the calls found are never conclusive.
  void runSetUp(const FunctionDecl *Root, const Place *This, States Paths) {
    for (State &S : Paths)
      if (llvm::count_if(Trackers, [&](auto &T) { return T->isSetUp(S); }))
        Run.runRoot(Root, This, std::move(S));
    for (JitCall &Call : met())
      Call.FollowsSetup = true;
    for (const auto &Each : Trackers)
      Each->concludeAfterSetup(Run, met());
  }

  std::deque<JitCall> &Calls;
  const size_t Earlier;
  Dependence OnCallers = Dependence::None;
  JitTrackers Trackers;
  LibraryModel Model;
  Engine Run;
};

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
      Dependence Found = follow(/*IsNeeded=*/true, &JitRun::runFrom, Root);
      Known[Root] = Found;
      if (Found != Dependence::None)
        for (const Decl *Caller : Code.References.usersOf(Root))
          Pending.insert(Positions.at(Caller));
    }
  }

  void runNearCallers() {
    for (auto [Root, Distance] : Overview.roots())
      if (Distance <= NearDistance && !Known.contains(Root))
        follow(/*IsNeeded=*/false, &JitRun::runFrom, Root);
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

  /// A needed run can always afford its root's own code.
  uint64_t workLeft(bool IsNeeded, const FunctionDecl *Root) {
    const Body *Own = IsNeeded ? Code.bodyOf(Root) : nullptr;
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
                  {RunBudget, RunBudgetPerElement, workLeft(IsNeeded, Root),
                   Attempt >= FirstThoroughAttempt, Far.contains(Root)});
      (Each.*Start)(Root, More...);
      Spent[IsNeeded] += Each.Run.spent();
      SmallVector<const Gap *> Gaps = Each.Run.gaps();
      if (Attempt < MaxAttempts && !Each.Run.isExhausted() &&
          llvm::count_if(Gaps, [&](auto *Open) { return Code.close(*Open); })) {
        Calls.resize(Each.Earlier);
        continue;
      }
      if (IsNeeded && !Gaps.empty())
        report(Each.Run.isExhausted() ? Gap{Limit::Budget} : *Gaps.front(),
               Root);
      return Each.OnCallers;
    }
  }

  /// Each caller meets the same limit again, so the first of a kind will do.
  void report(const Gap &Open, const FunctionDecl *Root) {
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
  llvm::DenseSet<const FunctionDecl *> Far;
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
  if (Overview.roots().empty())
    return;
  Planner Plan(Code.emplace(P), Overview, Calls);
  Plan.runNeededRoots();
  Plan.runNearCallers();
  Plan.runAfterConstructors();
  Plan.runAfterQueries();
  preferCallers(Calls);
}

const std::deque<JitCall> &jitCalls(Pass &P) {
  return P.analysis<JitModel>().Calls;
}

} // namespace cudalint::jit
