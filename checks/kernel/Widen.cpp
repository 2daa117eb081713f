#include "checks/kernel/Widen.h"

using namespace clang;

namespace cudalint::kernel {

SmallVector<const BinaryOperator *> narrowProductsIn(const Expr *E,
                                                     const ASTContext &AST) {
  const auto *Binary = dyn_cast<BinaryOperator>(E->IgnoreParenImpCasts());
  if (!Binary || !Binary->getType()->isIntegerType() ||
      !(Binary->isAdditiveOp() || Binary->getOpcode() == BO_Mul ||
        Binary->getOpcode() == BO_Shl))
    return {};
  SmallVector<const BinaryOperator *> Found;
  if (!Binary->isAdditiveOp() && AST.getIntWidth(Binary->getType()) == 32)
    Found.push_back(Binary);
  for (const Expr *Operand : {Binary->getLHS(), Binary->getRHS()})
    Found.append(narrowProductsIn(Operand, AST));
  return Found;
}

std::string wideTypeName(QualType Type) {
  const auto *Alias = dyn_cast<TypedefType>(Type.getTypePtr());
  if (Alias &&
      Alias->getDecl()->getDeclContext()->getRedeclContext()->isFileContext())
    return Type.getUnqualifiedType().getAsString();
  return Type->isSignedIntegerType() ? "long long" : "unsigned long long";
}

void widenProducts(Pass &P, FixBuilder &Fix, const Expr *E, StringRef Type) {
  for (const BinaryOperator *Product : narrowProductsIn(E, P.ast()))
    if (narrowProductsIn(Product, P.ast()).size() == 1) {
      const Expr *Factor = Product->getLHS();
      Fix.replace(Factor, "static_cast<" + Type + ">(" +
                              textOf(P, Factor->IgnoreParenImpCasts()) + ")");
    }
}

} // namespace cudalint::kernel
