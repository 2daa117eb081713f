#include "analysis/host/Launches.h"

#include "analysis/device/DeviceCode.h"
#include "analysis/host/Capability.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {
namespace {

/// What a message calls \p Value, in quotes. Empty if it has no name.
std::string nameOfSize(const Pass &P, const Expr &Value) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&Value))
    return quotedName(*Reference->getDecl());
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Value))
    return "'sizeof(" +
           Size->getTypeOfArgument().getAsString(P.ast().getPrintingPolicy()) +
           ")'";
  if (const auto *Call = dyn_cast<CallExpr>(&Value);
      Call && Call->getDirectCallee())
    return quotedName(*Call->getDirectCallee());
  StringRef Macro = P.macroAt(Value.getBeginLoc());
  return !Macro.empty() && Macro == P.macroAt(Value.getEndLoc())
             ? "'" + Macro.str() + "'"
             : "";
}

/// Finds the constants that a launch's size is computed from.
void collectSizes(const Pass &P, const Stmt *Node,
                  llvm::DenseSet<const Stmt *> &Seen, LaunchFacts &Launch) {
  if (!Node || !Seen.insert(Node).second)
    return;
  const auto *Variable = dyn_cast_or_null<VarDecl>(referencedDecl(Node));
  if (Variable && Variable->isLocalVarDecl())
    return collectSizes(P, Variable->getInit(), Seen, Launch);
  const auto *Value = dyn_cast<Expr>(Node);
  std::string Name = Value ? nameOfSize(P, *Value) : "";
  if (Expr::EvalResult Number; !Name.empty() && !Value->isValueDependent() &&
                               Value->EvaluateAsInt(Number, P.ast()))
    Launch.Sizes.try_emplace(Name, llvm::toString(Number.Val.getInt(), 10));
  for (const Stmt *Child : Node->children())
    collectSizes(P, Child, Seen, Launch);
}

/// A call that needs the kernel to exist, but does not run it.
bool isQuery(const Stmt *Node) {
  StringRef Name = calledName(dyn_cast<Expr>(Node));
  return Name.starts_with("cudaFunc") || Name.starts_with("cudaOccupancy");
}

/// Null unless \p Node is the name of a kernel that the user defines.
const FunctionDecl *kernelNamedBy(const Pass &P, const Stmt *Node) {
  const auto *Kernel = isa<DeclRefExpr>(Node)
                           ? dyn_cast<FunctionDecl>(referencedDecl(Node))
                           : nullptr;
  return Kernel && Kernel->hasAttr<CUDAGlobalAttr>() &&
                 Kernel->hasBody(Kernel) && P.isUserCode(Kernel->getLocation())
             ? Kernel
             : nullptr;
}

void collectLaunches(Pass &P, const FunctionDecl &Host, const Stmt *Node,
                     bool InQuery, Launches &Found) {
  if (!Node || isa<LambdaExpr, UnaryExprOrTypeTraitExpr>(Node))
    return;
  const auto *Call = dyn_cast<CUDAKernelCallExpr>(Node);
  const Stmt *Name = Call ? Call->getCallee()->IgnoreParenImpCasts() : Node;
  const FunctionDecl *Kernel = kernelNamedBy(P, Name);
  if (!Kernel) {
    InQuery |= isQuery(Node);
    for (const Stmt *Child : Node->children())
      collectLaunches(P, Host, Child, InQuery, Found);
    return;
  }
  LaunchFacts &Launch = Found.emplace_back(
      LaunchFacts{P.site(cast<DeclRefExpr>(Name)->getLocation()), "",
                  kernelId(*Kernel), signatureOf(*Kernel)});
  llvm::raw_string_ostream Out(Launch.Host);
  Host.getNameForDiagnostic(Out, P.ast().getPrintingPolicy(), true);
  // A kernel whose address is taken may be launched up to the function's end.
  SourceLocation Launched = Call ? Call->getBeginLoc() : Host.getEndLoc();
  if (P.Summary.ForHost && !InQuery)
    Launch.Untested = untestedWaysTo(P, Host, Launched);
  if (llvm::DenseSet<const Stmt *> Seen; Call)
    for (const Expr *Size : Call->getConfig()->arguments())
      if (!Size->getType()->isPointerType()) // The fourth is the stream.
        collectSizes(P, Size, Seen, Launch);
}

} // namespace

Launches::Launches(Pass &P) {
  for (const FunctionDecl *Function : P.userFunctions())
    if (!isDeviceOnly(executionSpace(*Function)))
      collectLaunches(P, *Function, Function->getBody(), false, *this);
}

} // namespace cudalint
