#include "analysis/host/Launches.h"

#include "analysis/device/DeviceCode.h"
#include "analysis/host/Capability.h"

#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {
namespace {

/// Finds the constants that a launch's sizes are computed from.
class SizeCollector {
public:
  SizeCollector(const Pass &P, std::map<std::string, std::string> &Sizes)
      : P(P), Sizes(Sizes) {}

  void walk(const Stmt *Node) {
    if (!Node || !Seen.insert(Node).second)
      return;
    const auto *Reference = dyn_cast<DeclRefExpr>(Node);
    const auto *Variable =
        Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
    const auto *Call = dyn_cast<CallExpr>(Node);
    const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Node);
    if (Variable && Variable->isLocalVarDecl())
      walk(Variable->getInit());
    else if (Reference)
      add(quotedName(*Reference->getDecl()), *Reference);
    else if (Size)
      add("'sizeof(" +
              Size->getTypeOfArgument().getAsString(
                  P.ast().getPrintingPolicy()) +
              ")'",
          *Size);
    else if (Call && Call->getDirectCallee())
      add(quotedName(*Call->getDirectCallee()), *Call);
    else if (const auto *Value = dyn_cast<Expr>(Node))
      addMacro(*Value);
    for (const Stmt *Child : Node->children())
      walk(Child);
  }

private:
  void addMacro(const Expr &Value) {
    StringRef Macro = P.macroAt(Value.getBeginLoc());
    if (!Macro.empty() && Macro == P.macroAt(Value.getEndLoc()))
      add("'" + Macro.str() + "'", Value);
  }

  void add(const std::string &Name, const Expr &Value) {
    Expr::EvalResult Number;
    if (!Value.isValueDependent() && Value.EvaluateAsInt(Number, P.ast()))
      Sizes.try_emplace(Name, llvm::toString(Number.Val.getInt(), 10));
  }

  const Pass &P;
  std::map<std::string, std::string> &Sizes;
  llvm::DenseSet<const Stmt *> Seen;
};

/// A call that needs the kernel to exist, but does not run it.
bool isQuery(const Stmt *Node) {
  const auto *Call = dyn_cast<CallExpr>(Node);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Callee->getIdentifier() &&
         (Callee->getName().starts_with("cudaFunc") ||
          Callee->getName().starts_with("cudaOccupancy"));
}

class LaunchRecorder {
public:
  LaunchRecorder(Pass &P, Launches &Found, const FunctionDecl &Host)
      : P(P), Found(Found), Host(Host) {}

  void walk(const Stmt *Node) {
    if (!Node || isa<LambdaExpr, UnaryExprOrTypeTraitExpr>(Node))
      return;
    if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Node);
        Launch && record(Launch->getCallee()->IgnoreParenImpCasts(),
                         Launch->getBeginLoc())) {
      SizeCollector Collector(P, Found.back().Sizes);
      // The fourth is the stream.
      for (const Expr *Size : llvm::make_range(Launch->getConfig()->arg_begin(),
                                               Launch->getConfig()->arg_end()))
        if (!Size->getType()->isPointerType())
          Collector.walk(Size);
    } else if (!record(Node, Host.getEndLoc())) {
      llvm::SaveAndRestore Enclosing(InQuery, InQuery || isQuery(Node));
      for (const Stmt *Child : Node->children())
        walk(Child);
    }
  }

private:
  /// A kernel whose address is taken may be launched as late as \p Launched.
  bool record(const Stmt *Node, SourceLocation Launched) {
    const auto *Reference = dyn_cast<DeclRefExpr>(Node);
    const auto *Kernel =
        Reference ? dyn_cast<FunctionDecl>(Reference->getDecl()) : nullptr;
    if (!Kernel || !Kernel->hasAttr<CUDAGlobalAttr>() ||
        !Kernel->hasBody(Kernel) || !P.isUserCode(Kernel->getLocation()))
      return false;
    LaunchFacts Launch{P.site(Reference->getLocation()), "", kernelId(*Kernel),
                       signatureOf(*Kernel)};
    llvm::raw_string_ostream Name(Launch.Host);
    Host.getNameForDiagnostic(Name, P.ast().getPrintingPolicy(), true);
    Launch.ChecksGpuFirst =
        P.Summary.ForHost &&
        (InQuery || testsCapabilityBefore(P, Host, Launched));
    Found.push_back(std::move(Launch));
    return true;
  }

  Pass &P;
  Launches &Found;
  const FunctionDecl &Host;
  bool InQuery = false;
};

} // namespace

Launches::Launches(Pass &P) {
  for (const FunctionDecl *Function : P.userFunctions())
    if (!isDeviceOnly(executionSpace(*Function)))
      LaunchRecorder(P, *this, *Function).walk(Function->getBody());
}

} // namespace cudalint
