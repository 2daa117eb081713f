#include "analysis/host/LibraryLaunches.h"

#include "analysis/Syntax.h"
#include "analysis/device/DeviceCode.h"
#include "analysis/device/Kernels.h"

#include "clang/AST/Attr.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cudalint {

static bool isLibraryKernel(const Pass &P, const FunctionDecl &Function) {
  return Function.hasAttr<CUDAGlobalAttr>() &&
         Function.isTemplateInstantiation() &&
         !P.isUserCode(Function.getLocation());
}

static size_t hashOf(const FunctionDecl &Kernel) {
  KernelId Id = kernelId(Kernel);
  return llvm::hash_combine(Id.Name, Id.Arguments);
}

static const FunctionDecl *functionNamedBy(const Stmt *Node) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Node))
    return Construct->getConstructor();
  return dyn_cast_or_null<FunctionDecl>(referencedDecl(Node));
}

/// Any function but an instance is the same in every pass that has it.
static std::set<size_t> kernelsBehind(const Pass &P,
                                      const FunctionDecl *Callee) {
  std::set<size_t> Kernels;
  llvm::SetVector<const FunctionDecl *> Reached;
  Reached.insert(Callee);
  for (size_t I = 0; I < Reached.size(); ++I)
    if (const FunctionDecl *Next = Reached[I]; isLibraryKernel(P, *Next))
      Kernels.insert(hashOf(*Next));
    else if (Next->hasBody(Next) && Next->isTemplateInstantiation() &&
             !isDeviceOnly(executionSpace(*Next)))
      forEachNode(Next, [&](const Stmt *Node) {
        if (const FunctionDecl *Named = functionNamedBy(Node))
          Reached.insert(Named);
      });
  return Kernels;
}

LibraryLaunches::LibraryLaunches(Pass &P) {
  for (const FunctionDecl *Instance : P.file().Instantiations)
    if (isLibraryKernel(P, *Instance))
      Instantiated.insert(hashOf(*Instance));
  if (Instantiated.empty())
    return;
  for (const FunctionDecl *Function : P.userFunctions())
    forEachNode(Function, [&](const Stmt *Node) {
      const FunctionDecl *Callee = functionNamedBy(Node);
      if (!Callee || !Callee->isTemplateInstantiation() ||
          isDeviceOnly(executionSpace(*Function)))
        return;
      Site At = P.site(cast<Expr>(Node)->getExprLoc());
      At.Notes = P.analysis<DeviceCode>().explain(At.Where, nullptr);
      if (At.Notes.empty())
        return;
      if (std::set<size_t> Kernels = kernelsBehind(P, Callee); !Kernels.empty())
        push_back({std::move(At), quotedName(*Callee), std::move(Kernels)});
    });
}

} // namespace cudalint
