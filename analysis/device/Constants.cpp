#include "analysis/device/Constants.h"

#include "analysis/Syntax.h"

using namespace clang;
using llvm::APSInt;

namespace cudalint {

void ConstantFolder::noteWrites(const Stmt *Node) {
  if (!Node)
    return;
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Node);
      Cast && Cast->getCastKind() == CK_LValueToRValue &&
      isa<DeclRefExpr>(Cast->getSubExpr()->IgnoreParens()))
    return;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
    MayChange.insert(Name->getDecl());
  for (const Stmt *Child : Node->children())
    noteWrites(Child);
}

/// The initialiser of the variable that \p Name reads, if it still holds that.
const Expr *ConstantFolder::heldBy(const Expr *Name, const Stmt *Fresh) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(referencedDecl(Name));
  if (!Variable || !Variable->isLocalVarDecl() || !Variable->getInit() ||
      !Variable->hasLocalStorage() ||
      Variable->getType().isVolatileQualified() ||
      !Variable->getType()->isIntegralOrEnumerationType())
    return nullptr;
  if (const auto *Declared = dyn_cast_or_null<DeclStmt>(Fresh);
      Declared && llvm::is_contained(Declared->decls(), Variable))
    return Variable->getInit();
  const auto *Owner = dyn_cast<FunctionDecl>(Variable->getDeclContext());
  if (Owner && Scanned.insert(Owner).second)
    noteWrites(Owner->getBody());
  return Owner && !MayChange.contains(Variable) ? Variable->getInit() : nullptr;
}

std::optional<APSInt> ConstantFolder::valueOf(const Expr *Number,
                                              const Stmt *Fresh) {
  Number = Number->IgnoreParens();
  if (Number->isValueDependent() ||
      !Number->getType()->isIntegralOrEnumerationType())
    return std::nullopt;
  if (Expr::EvalResult Value; Number->EvaluateAsInt(Value, AST))
    return Value.Val.getInt();
  const auto *Cast = dyn_cast<ImplicitCastExpr>(Number);
  if (!Cast)
    return std::nullopt;
  const Expr *Source = Cast->getCastKind() == CK_LValueToRValue
                           ? heldBy(Cast->getSubExpr()->IgnoreParens(), Fresh)
                       : Cast->getCastKind() == CK_IntegralCast
                           ? Cast->getSubExpr()
                           : nullptr;
  // A variable may be initialised with itself.
  if (!Source || !Open.insert(Source).second)
    return std::nullopt;
  std::optional<APSInt> Value = valueOf(Source, Fresh);
  Open.erase(Source);
  if (!Value)
    return std::nullopt;
  return APSInt(Value->extOrTrunc(AST.getIntWidth(Number->getType())),
                Number->getType()->isUnsignedIntegerOrEnumerationType());
}

std::optional<bool> ConstantFolder::truthOf(const Expr *Test,
                                            const Stmt *Fresh) {
  Test = Test->IgnoreParens();
  if (Test->isValueDependent())
    return std::nullopt;
  const auto *Binary = dyn_cast<BinaryOperator>(Test);
  if (Binary && Binary->isLogicalOp()) {
    bool Decisive = Binary->getOpcode() == BO_LOr;
    std::optional<bool> Left = truthOf(Binary->getLHS(), Fresh),
                        Right = truthOf(Binary->getRHS(), Fresh);
    return Left == Decisive || Right == Decisive ? Decisive
           : Left                                ? Right
                                                 : std::nullopt;
  }
  if (bool Value = false; Test->EvaluateAsBooleanCondition(Value, AST))
    return Value;
  if (Binary && (Binary->isRelationalOp() || Binary->isEqualityOp())) {
    std::optional<APSInt> Left = valueOf(Binary->getLHS(), Fresh),
                          Right = valueOf(Binary->getRHS(), Fresh);
    if (!Left || !Right)
      return std::nullopt;
    return fold(Binary->getOpcode(), APSInt::compareValues(*Left, *Right), 0) ==
           1;
  }
  if (const auto *Not = dyn_cast<UnaryOperator>(Test);
      Not && Not->getOpcode() == UO_LNot) {
    std::optional<bool> Inner = truthOf(Not->getSubExpr(), Fresh);
    return Inner ? std::optional(!*Inner) : std::nullopt;
  }
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Test);
      Cast && Cast->getCastKind() == CK_IntegralToBoolean)
    Test = Cast->getSubExpr();
  std::optional<APSInt> Value = valueOf(Test, Fresh);
  return Value ? std::optional(Value->getBoolValue()) : std::nullopt;
}

std::optional<const SwitchCase *>
labelFor(const SwitchStmt &Choice, const APSInt &Value, const ASTContext &AST) {
  const SwitchCase *Default = nullptr;
  for (auto *Label = Choice.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase()) {
    const auto *Case = dyn_cast<CaseStmt>(Label);
    if (!Case)
      Default = Label;
    else if (Case->getRHS() || Case->getLHS()->isValueDependent())
      return std::nullopt;
    else if (APSInt::isSameValue(Case->getLHS()->EvaluateKnownConstInt(AST),
                                 Value))
      return Label;
  }
  return Default;
}

} // namespace cudalint
