#include "checks/analysis/jit/JitModel.h"

#include "checks/analysis/jit/Interpreter.h"

using namespace clang;

namespace cudalint::jit {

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
  for (const FunctionDecl *Root : Overview.roots()) {
    Interpreter(P, Overview, Bodies, World, Steps).runFrom(Root);
    // Options that a constructor prepares for a member function.
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Root))
      if (Method->isInstance() && !isa<CXXConstructorDecl>(Method))
        Interpreter(P, Overview, Bodies, World, Steps).runOnNewObject(Method);
  }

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
