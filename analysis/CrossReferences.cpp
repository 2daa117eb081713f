#include "analysis/CrossReferences.h"

#include "analysis/Syntax.h"

using namespace clang;

namespace cudalint {

/// The variable that holds what `a[i].b` designates.
static const VarDecl *baseVariable(const Expr *E) {
  for (;;) {
    E = withoutWrapping(E);
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
      E = Element->getBase();
    else if (const auto *Member = dyn_cast<MemberExpr>(E))
      E = Member->getBase();
    else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E))
      E = Operator->getArg(0);
    else
      return dyn_cast_or_null<VarDecl>(namedDecl(E));
  }
}

CrossReferences::CrossReferences(const Pass &P) {
  for (const FunctionDecl *Function : P.userFunctions())
    forEachNode(
        Function, [&, Self = Function->getCanonicalDecl()](const Stmt *Node) {
          const auto *Construct = dyn_cast<CXXConstructExpr>(Node);
          const ValueDecl *Named =
              Construct ? Construct->getConstructor() : referencedDecl(Node);
          const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
          if (Variable ? Variable->hasGlobalStorage()
                       : isa_and_nonnull<FunctionDecl>(Named))
            Users[Named->getCanonicalDecl()].insert(Self);
          const Expr *Modified = modifiedBy(Node);
          Variable = Modified ? baseVariable(Modified) : nullptr;
          if (Variable && Variable->hasGlobalStorage()) {
            Writers[Variable->getCanonicalDecl()].insert(Self);
            AllWriters.insert(Self);
          }
        });
}

ArrayRef<const Decl *> CrossReferences::usersOf(const Decl *Named) const {
  auto Found = Users.find(Named->getCanonicalDecl());
  return Found == Users.end() ? ArrayRef<const Decl *>()
                              : Found->second.getArrayRef();
}

void CrossReferences::addCallers(FunctionSet &Functions) const {
  for (size_t Next = 0; Next < Functions.size(); ++Next)
    Functions.insert_range(usersOf(Functions[Next]));
}

bool CrossReferences::isWrittenElsewhere(const VarDecl *Global,
                                         const FunctionDecl *Here) const {
  return llvm::any_of(
      Writers.lookup(Global->getCanonicalDecl()),
      [&](const Decl *Writer) { return !declaresSameEntity(Writer, Here); });
}

} // namespace cudalint
