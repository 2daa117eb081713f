#include "analysis/jit/Setups.h"

#include "analysis/symbolic/Evaluate.h"

using namespace clang;

namespace cudalint::jit {

/// The member or global that a node names, if it is a row of keys or values.
static const Decl *arrayIn(const Stmt *Node) {
  const ValueDecl *Named = referencedDecl(Node);
  const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
  if (Variable ? !Variable->hasGlobalStorage()
               : !isa_and_nonnull<FieldDecl>(Named))
    return nullptr;
  QualType Type = Named->getType();
  const auto *Element = Type->getPointeeOrArrayElementType();
  bool IsRow = Element != Type.getTypePtr()
                   ? Element->isEnumeralType() || Element->isVoidPointerType()
                   : isContainer(Type) && symbolic::holdsKeysOrValues(Type);
  return IsRow ? Named->getCanonicalDecl() : nullptr;
}

Setups::Setups(Pass &P) {
  for (const FunctionDecl *Function : P.userFunctions())
    forEachNode(Function, [&](const Stmt *Node) {
      // `&keys[0]` only passes the array on.
      if (isa<CXXConstructorDecl>(Function) || isa<UnaryOperator>(Node))
        return;
      forEachNode(modifiedBy(Node), [&](const Stmt *Part) {
        if (const Decl *Array = arrayIn(Part))
          Writers[Array].insert(Function);
      });
    });
}

const FunctionDecl *Setups::of(const FunctionDecl *Reader) const {
  FunctionSet All;
  forEachNode(Reader, [&](const Stmt *Node) {
    if (auto Found = Writers.find(arrayIn(Node)); Found != Writers.end())
      All.insert_range(Found->second.getArrayRef().take_front(2));
  });
  return All.size() == 1 && All[0] != Reader ? cast<FunctionDecl>(All[0])
                                             : nullptr;
}

} // namespace cudalint::jit
