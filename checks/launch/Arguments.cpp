#include "checks/launch/Arguments.h"

#include "analysis/Syntax.h"
#include "analysis/device/DeviceCode.h"

using namespace clang;

namespace cudalint::kernel {

const Expr *writtenExtent(const Operation &Made, Extent Which) {
  const auto *Call = dyn_cast<CallExpr>(Made.At.Node);
  unsigned Index = Which == Extent::Block;
  if (const auto *Brackets = dyn_cast<CUDAKernelCallExpr>(Made.At.Node))
    return Brackets->getConfig()->getArg(Index);
  return Call && Call->getNumArgs() > 2 &&
                 nameOf(classOf(Call->getArg(1)->getType())) == "dim3"
             ? Call->getArg(Index + 1)
             : nullptr;
}

void noteExtent(const Pass &P, Finding &Fault, const Operation &Made,
                Extent Which) {
  const Expr *Written = writtenExtent(Made, Which);
  const auto *Variable = dyn_cast_or_null<VarDecl>(
      Written ? namedDecl(Written->IgnoreUnlessSpelledInSource()) : nullptr);
  if (Variable && !isa<ParmVarDecl>(Variable) &&
      P.isUserCode(Variable->getLocation()))
    Fault.Notes.push_back(P.note(Variable->getLocation(),
                                 quotedName(*Variable) + " is declared here"));
}

const Stmt *findBehind(const Expr *E,
                       llvm::function_ref<bool(const Stmt *)> Matches) {
  llvm::SmallSetVector<const Stmt *, 8> Roots;
  Roots.insert(E);
  const Stmt *Found = nullptr;
  for (size_t Index = 0; Index < Roots.size() && !Found; ++Index)
    anyNode(Roots[Index], [&](const Stmt *Node) {
      if (const auto *Variable =
              dyn_cast_or_null<VarDecl>(referencedDecl(Node)))
        Roots.insert(Variable->getAnyInitializer());
      return (Found = Matches(Node) ? Node : nullptr) != nullptr;
    });
  return Found;
}

std::string kernelName(const Operation &Made) {
  return Made.Launched->Kernel ? quotedName(*Made.Launched->Kernel)
                               : "the kernel";
}

} // namespace cudalint::kernel
