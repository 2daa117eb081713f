#include "analysis/jit/JitModel.h"

#include "analysis/host/Capability.h"
#include "analysis/jit/Survey.h"
#include "analysis/symbolic/library/Library.h"

using namespace clang;

namespace cudalint::jit {

/// The work allowed for a function with a JIT call, for one of its callers, and
/// for all the callers in a file.
constexpr unsigned CallBudget = 400'000;
constexpr unsigned CallerBudget = 150'000;
constexpr unsigned SharedBudget = 600'000;

/// Whether \p Outer is the call of \p Inner as seen from a caller.
static bool hasMoreContext(const Context *Outer, const Context *Inner) {
  for (; Outer && Inner->Caller; Outer = Outer->Caller, Inner = Inner->Caller)
    if (Outer->Call != Inner->Call)
      return false;
  return Outer && Outer->Caller && Outer->Function == Inner->Function;
}

namespace {

/// One run of the engine, with all trackers.
struct JitRun {
  JitRun(Program &Code, const Survey &Overview, std::deque<JitCall> &Calls,
         unsigned Budget)
      : Calls(Calls), Earlier(Calls.size()), Model(Overview.compiles()),
        Run(Code, Budget) {
    llvm::append_values(Trackers, recordCalls(Overview, Trackers, Calls),
                        trackOptions(), trackImages(), trackTermination(),
                        trackLifetimes(), trackLogs(),
                        trackCapability(Overview.compiles()));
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

  void runAfter(const FunctionDecl *Setup, const FunctionDecl *Root) {
    const Place *This = anyObject();
    runSetUp(Root, Setup->getParent() == Root->getParent() ? This : anyObject(),
             Run.runRoot(Setup, This, State(Run)).Normal);
  }

  JitCalls met() { return llvm::drop_begin(Calls, Earlier); }

  const Place *anyObject() { return Run.Code.World.pointee({}); }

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
  JitTrackers Trackers;
  LibraryModel Model;
  Engine Run;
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
  Code.emplace(P);
  unsigned Shared = SharedBudget;
  auto Follow = [&](auto Run, const auto *...Roots) {
    JitRun Each(*Code, Overview, Calls, std::min(Shared, CallerBudget));
    (Each.*Run)(Roots...);
    Shared -= std::min(Shared, Each.Run.spent());
  };
  for (auto [Distance, Root] : Overview.roots())
    if (Distance == 0)
      JitRun(*Code, Overview, Calls, CallBudget).runFrom(Root);
  for (auto [Distance, Root] : Overview.roots()) {
    if (Distance > 0)
      Follow(&JitRun::runFrom, Root);
    // Options that a constructor prepares for a member function.
    const auto *Method = dyn_cast<CXXMethodDecl>(Root);
    if (Method && Method->isInstance() && !isa<CXXConstructorDecl>(Method) &&
        !Method->getParent()->isLambda())
      Follow(&JitRun::runOnNewObject, Method);
  }

  // A capability that one function stores, and another compiles for.
  for (auto [Distance, Root] : Overview.roots())
    if (Overview.compiles(Root))
      for (const FunctionDecl *Setup : P.userFunctions())
        if (!Overview.compiles(Setup) &&
            P.analysis<StoredCapability>().mayPass(Setup, Root))
          Follow(&JitRun::runAfter, Setup, Root);

  // A caller may know that the image is a cubin, or may read the log.
  llvm::DenseMap<const Expr *, SmallVector<const Context *>> Conclusive;
  for (const JitCall &Each : Calls)
    if (Each.IsConclusive)
      Conclusive[Each.Call].push_back(Each.Where);
  for (JitCall &Each : Calls)
    for (const Context *Other : Conclusive[Each.Call])
      if (hasMoreContext(Other, Each.Where))
        Each.IsConclusive = false;
}

const std::deque<JitCall> &jitCalls(Pass &P) {
  return P.analysis<JitModel>().Calls;
}

} // namespace cudalint::jit
