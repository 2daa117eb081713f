#include "analysis/kernel/host/HostCode.h"

#include "analysis/Syntax.h"
#include "analysis/device/DeviceCode.h"
#include "analysis/kernel/host/HostRun.h"

#include "clang/AST/ASTLambda.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::kernel {

SmallVector<const FunctionDecl *> HostTrace::functionsAround(Spot At) const {
  llvm::SmallSetVector<const FunctionDecl *, 4> All;
  for (;; At.Through = At.Through->Caller) {
    for (const DeclContext *Scope = &functionAt(At); Scope;
         Scope = Scope->getParent())
      if (const auto *Function = dyn_cast<FunctionDecl>(Scope))
        All.insert(Function);
    if (!At.Through)
      return {All.begin(), All.end()};
  }
}

/// at::Tensor, or a container of them.
static bool holdsTensors(QualType Type) {
  Type = Type.getNonReferenceType();
  const RecordDecl *Class = Type->getAsRecordDecl();
  if (!Class)
    return false;
  if (isOneOf(nameOf(Class),
              {"Tensor", "TensorBase", "TensorIterator", "TensorIteratorBase"}))
    return isOneOf(outermostNamespace(Class), {"at", "torch"});
  return isOneOf(outermostNamespace(Class), {"std", "c10"}) &&
         llvm::any_of(typeArgumentsOf(Type), holdsTensors);
}

const FunctionDecl *HostTrace::operatorAround(Spot At) const {
  for (const FunctionDecl *Function : functionsAround(At))
    for (const ParmVarDecl *Parameter : Function->parameters())
      if (holdsTensors(Parameter->getType()))
        return Function;
  return nullptr;
}

HostCode::HostCode(Pass &P, Scope Wanted) : Code(std::make_unique<Program>(P)) {
  llvm::SaveAndRestore Keeping(Code->Terms.KeepsArithmetic, true);
  std::vector<const FunctionDecl *> Roots;
  if (Wanted == AllOfCuda)
    Roots = uninstantiatedFunctions(P);
  Roots.insert(Roots.begin(), P.userFunctions().begin(),
               P.userFunctions().end());
  std::erase_if(Roots, [&](const FunctionDecl *Function) {
    if (isDeviceOnly(executionSpace(*Function)))
      return true;
    const Traits &Does = Code->traitsOf(Function);
    return !Does.Launches && !(Wanted == AllOfCuda && Does.UsesRuntime);
  });
  llvm::DenseSet<const Decl *> Called;
  for (const FunctionDecl *Function : Roots)
    forEachNode(Function, [&](const Stmt *Node) {
      if (const auto *Made = dyn_cast<CallExpr>(Node);
          Made && Made->getDirectCallee())
        Called.insert(Made->getDirectCallee()->getCanonicalDecl());
    });
  auto HasCallers = [&](const FunctionDecl *Function) {
    return Called.contains(Function->getCanonicalDecl()) ||
           isLambdaCallOperator(Function);
  };
  for (const FunctionDecl *Function : Roots)
    if (!HasCallers(Function))
      explore(*Function, true);
  // What its callers did not lead to may get anything from them.
  for (const FunctionDecl *Function : Roots)
    if (HasCallers(Function) &&
        (!Reached.contains(Function) ||
         anyNode(Function->getBody(), [&](const Stmt *Node) {
           return isa<CUDAKernelCallExpr>(Node) && !Reached.contains(Node);
         })))
      explore(*Function, false);
}

void HostCode::explore(const FunctionDecl &Root, bool IsOutermost) {
  HostRun(*this, Traces.emplace_back(HostTrace{&Root, IsOutermost})).start();
}

Site HostCode::siteOf(const Operation &Made, const FunctionDecl *From) const {
  const Pass &P = Code->P;
  Spot At = Code->userSpot(Made.At);
  SourceLocation Begin = At.Node->getBeginLoc();
  Site Place = P.site(Begin, At.Node->getSourceRange());
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(At.Node))
    if (SourceLocation Brackets = Launch->getConfig()->getBeginLoc();
        !P.macroAt(Brackets).empty())
      Place.Notes.push_back(P.note(P.sources().getSpellingLoc(Brackets),
                                   "the macro launches it here"));
  for (const CallChain *Link = At.Through; Link && Link->Callee != From;
       Link = Link->Caller)
    if (!isLambdaCallOperator(Link->Callee))
      Place.Notes.push_back(P.note(
          Link->Call->getBeginLoc(),
          quotedName(*Link->Callee) + " is called here", NoteKind::Call));
  return Place;
}

} // namespace cudalint::kernel
