#include "analysis/jit/JitModel.h"

#include "analysis/jit/Interpreter.h"

using namespace clang;

namespace cudalint::jit {

/// The work allowed for a function with a JIT step, for one of its callers, and
/// for all the callers in a file.
constexpr unsigned StepBudget = 400'000;
constexpr unsigned CallerBudget = 150'000;
constexpr unsigned SharedBudget = 600'000;
/// Callers further from a step seldom know anything about it.
constexpr unsigned MaxCallerDistance = 3;

/// Whether \p Outer is the call of \p Inner as seen from a caller.
static bool hasMoreContext(const Context *Outer, const Context *Inner) {
  for (; Outer && Inner->Caller; Outer = Outer->Caller, Inner = Inner->Caller)
    if (Outer->Call != Inner->Call)
      return false;
  return Outer && Outer->Caller && Outer->Function == Inner->Function;
}

JitModel::JitModel(const Pass &P) {
  Survey Overview(P);
  BodyCache Bodies(P);
  unsigned Shared = SharedBudget;
  auto Follow = [&](auto Run, const auto *...Roots) {
    Interpreter Machine(P, Overview, Bodies, World, Steps,
                        std::min(Shared, CallerBudget));
    (Machine.*Run)(Roots...);
    Shared -= std::min(Shared, Machine.spent());
  };
  for (const FunctionDecl *Root : Overview.functionsAtDistance(0))
    Interpreter(P, Overview, Bodies, World, Steps, StepBudget).runFrom(Root);
  for (unsigned Calls = 0; Calls <= MaxCallerDistance; ++Calls) {
    for (const FunctionDecl *Root : Overview.functionsAtDistance(Calls)) {
      if (Calls > 0)
        Follow(&Interpreter::runFrom, Root);
      // Options that a constructor prepares for a member function.
      const auto *Method = dyn_cast<CXXMethodDecl>(Root);
      if (Method && Method->isInstance() && !isa<CXXConstructorDecl>(Method))
        Follow(&Interpreter::runOnNewObject, Method);
    }
  }

  // A capability that one function stores, and another compiles for.
  for (unsigned Calls = 0; Calls <= MaxCallerDistance; ++Calls)
    for (const FunctionDecl *Root : Overview.functionsAtDistance(Calls))
      for (const FunctionDecl *Setup : Overview.capabilityKeepersFor(Root))
        Follow(&Interpreter::runAfter, Setup, Root);

  // A caller may know that the image is a cubin, or may read the log.
  llvm::DenseMap<const Expr *, llvm::SmallVector<const Context *>> Conclusive;
  for (const Step &Each : Steps)
    if (Each.IsConclusive)
      Conclusive[Each.Call].push_back(Each.Where);
  for (Step &Each : Steps)
    for (const Context *Other : Conclusive[Each.Call])
      if (hasMoreContext(Other, Each.Where))
        Each.IsConclusive = false;
}

} // namespace cudalint::jit
