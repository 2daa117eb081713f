// A link keeps its log, and writes to it in each later call.
#include "checks/fix/Names.h"
#include "checks/fix/PrintLog.h"

using namespace clang;

namespace cudalint {

using namespace jit;

/// Whether nothing can use a link once \p Block has ended: its handle is a
/// local, which only goes to the driver, between \p Start and that end.
static bool staysIn(const Stmt &Block, const CallSite &Start) {
  Pass &P = Start.P;
  const FunctionDecl &Function = Start.function();
  const Expr *Output = withoutWrapping(Start.Call.Arguments.back());
  const auto *Handle = dyn_cast_or_null<VarDecl>(referencedDecl(Output));
  if (!Handle || !Handle->isLocalVarDecl() || !Handle->hasLocalStorage() ||
      Handle->getDeclContext() != &Function ||
      !isa<UnaryOperator>(Start.Call.Arguments.back()->IgnoreParenCasts()) ||
      Handle->getType()->isReferenceType() ||
      FunctionNames::of(P, Function).mayUseUnseen(Handle->getName()))
    return false;
  llvm::DenseSet<const Stmt *> Harmless{Output};
  // A node is visited before its operands.
  return !anyNode(Function.getBody(), [&](const Stmt *Node) {
    if (std::optional<CallSyntax> Call = callSyntax(Node);
        Call && !Call->Arguments.empty() &&
        entryPointNamed(spelledName(Call->Callee, P.ast())) &&
        P.locate(Start.Range.getEnd()) <= P.locate(Node->getBeginLoc()) &&
        P.locate(Node->getBeginLoc()) < P.locate(Block.getEndLoc()))
      Harmless.insert(Call->Arguments[0]->IgnoreParenImpCasts());
    if (const auto *Test = dyn_cast<CastExpr>(Node);
        Test && Test->getCastKind() == CK_PointerToBoolean)
      Harmless.insert(Test->getSubExpr()->IgnoreParenImpCasts());
    return referencedDecl(Node) == Handle &&
           (!Harmless.contains(Node) ||
            cast<DeclRefExpr>(Node)->refersToEnclosingVariableOrCapture());
  });
}

bool printAfterLinkCalls(const CallSite &Start, FixBuilder &Builder,
                         const std::string &Buffer, const Stmt &Block) {
  Pass &P = Start.P;
  if (!staysIn(Block, Start))
    return false;
  bool Completes = false;
  llvm::DenseSet<const Expr *> Seen;
  for (const JitCall *Call :
       P.analysis<CallIndex>().ByLink.lookup(&Start.Call)) {
    if (!Seen.insert(Call->Call).second)
      continue;
    std::optional<CallSite> Site = CallSite::find(P, *Call);
    if (!Site || Call->Where != Start.Call.Where ||
        !buildsOf(P).isBuiltWith(Start.Range.getBegin(),
                                 Site->Range.getBegin()) ||
        !Site->rewrite(Builder, {}, printBuffer(*Site, Builder, Buffer)))
      return false;
    Completes |= Call->Entry->Does == Role::Complete;
  }
  return Completes;
}

} // namespace cudalint
