#include "analysis/device/KernelLimits.h"

#include "analysis/Syntax.h"
#include "analysis/device/EmittedCode.h"

#include "clang/AST/Attr.h"

using namespace clang;

namespace cudalint {

int64_t launchBoundOf(const FunctionDecl &Kernel) {
  for (const FunctionDecl *Declaration : Kernel.redecls())
    if (const auto *Bounds = findCudaAnnotation(*Declaration, "launch_bounds");
        Bounds && Bounds->args_size())
      if (int64_t Most =
              constantOf(*Bounds->args_begin(), Kernel.getASTContext())
                  .value_or(0);
          Most > 0 && Most <= 1024)
        return Most;
  return 0;
}

KernelLimit limitOf(Pass &P, const FunctionDecl &Kernel) {
  KernelLimit Limit{.MaxThreads = launchBoundOf(Kernel),
                    .Where = P.locate(Kernel.getLocation())};
  const DeviceFunction *Reached = P.analysis<DeviceCode>().find(Kernel);
  if (!Reached)
    return Limit;
  const EmittedCode &Emitted = P.analysis<EmittedCode>();
  llvm::DenseSet<const Decl *> Seen;
  for (const DeviceFunction *Function : Emitted.closure(*Reached))
    for (const Use &Used : Emitted.usesOf(*Function)) {
      if (Used.What != Use::Variable ||
          !findCudaAnnotation(*Used.Target, "shared") ||
          Used.Target->isInvalidDecl() ||
          !Seen.insert(Used.Target->getCanonicalDecl()).second)
        continue;
      Limit.HasDynamicShared |=
          cast<VarDecl>(Used.Target)->hasExternalStorage();
      Limit.StaticSharedBytes +=
          P.ast()
              .getTypeSizeInCharsIfKnown(Used.Target->getType())
              .value_or(CharUnits::Zero())
              .getQuantity();
    }
  return Limit;
}

KernelLimits::KernelLimits(Pass &P) {
  if (!P.Summary.Archs.empty())
    for (const FunctionDecl *Function : P.userFunctions())
      if (Function->hasAttr<CUDAGlobalAttr>())
        emplace(kernelId(*Function), limitOf(P, *Function));
}

} // namespace cudalint
