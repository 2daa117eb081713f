#include "checks/fix/Written.h"

#include "analysis/Syntax.h"
#include "checks/fix/Builds.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint {

CharSourceRange writtenRange(const Pass &P, SourceRange Range) {
  CharSourceRange Written =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                               P.sources(), P.ast().getLangOpts());
  return P.isUserCode(Written.getBegin()) ? Written : CharSourceRange();
}

StringRef textOf(const Pass &P, CharSourceRange Range) {
  return Range.isValid()
             ? Lexer::getSourceText(Range, P.sources(), P.ast().getLangOpts())
             : "";
}

std::string operandText(Pass &P, const Expr *E) {
  StringRef Text = textOf(P, E);
  E = E->IgnoreImplicit();
  bool IsTight = isa<DeclRefExpr, MemberExpr, ParenExpr, ArraySubscriptExpr,
                     IntegerLiteral, CXXBoolLiteralExpr>(E) ||
                 (isa<CallExpr>(E) && !isa<CXXOperatorCallExpr>(E));
  return Text.empty() || (IsTight && !buildsOf(P).varies(E))
             ? Text.str()
             : "(" + Text.str() + ")";
}

static bool isPure(const Stmt *Root, int CallsLeft);

/// A function of the standard library that only looks into an object, or one
/// that does nothing but return a pure expression.
static bool isAccessor(const FunctionDecl *Function, int CallsLeft) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Function);
  if (!Function || (Method && Method->isVirtual()))
    return false;
  if (isOneOf(outermostNamespace(Function), {"std", "__gnu_cxx"})) {
    OverloadedOperatorKind Operator = Function->getOverloadedOperator();
    // A map adds the element that it lacks.
    if (Operator == OO_Subscript)
      return Method && !isMap(Method->getFunctionObjectParameterType());
    return Operator == OO_Star || Operator == OO_Arrow ||
           isOneOf(nameOf(Function), {"data", "c_str", "size", "length",
                                      "begin", "front", "back", "at"}) ||
           (nameOf(Function) == "get" && (!Method || Method->isConst()));
  }
  const auto *Body = dyn_cast_or_null<CompoundStmt>(Function->getBody());
  return CallsLeft > 0 && Body && Body->size() == 1 &&
         isa<ReturnStmt>(Body->body_front()) && isPure(Body, CallsLeft - 1);
}

static bool isPure(const Stmt *Root, int CallsLeft) {
  return !anyNode(Root, [&](const Stmt *Node) {
    if (const auto *Call = dyn_cast<CallExpr>(Node))
      return !isAccessor(Call->getDirectCallee(), CallsLeft);
    if (const auto *Unary = dyn_cast<UnaryOperator>(Node))
      return Unary->isIncrementDecrementOp();
    if (const auto *Binary = dyn_cast<BinaryOperator>(Node))
      return Binary->isAssignmentOp();
    if (const auto *Construct = dyn_cast<CXXConstructExpr>(Node))
      return !Construct->getConstructor()->isTrivial();
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Node))
      return !isPure(Default->getExpr(), CallsLeft);
    const auto *E = dyn_cast<Expr>(Node);
    return isa<CXXNewExpr, CXXDeleteExpr, CXXThrowExpr, StmtExpr, LambdaExpr,
               VAArgExpr, AtomicExpr, RecoveryExpr>(Node) ||
           (E && !E->getType().isNull() && E->getType().isVolatileQualified());
  });
}

bool isPure(const Stmt *Node) {
  constexpr int DeepestAccessor = 3;
  return isPure(Node, DeepestAccessor);
}

std::string repeatableText(Pass &P, const Expr *E) {
  return isPure(E) && !buildsOf(P).varies(E) ? operandText(P, E) : "";
}

bool mayBeC(const Pass &P, SourceLocation Loc, const FunctionDecl *In) {
  if (!P.ast().getLangOpts().CPlusPlus)
    return true;
  if (In && (In->isTemplateInstantiation() ||
             !In->getDeclContext()->getRedeclContext()->isTranslationUnit()))
    return false;
  return isOneOf(llvm::sys::path::extension(P.locate(Loc).Path),
                 {".c", ".h", ".inc", ".inl"});
}

} // namespace cudalint
