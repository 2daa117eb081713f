#include "checks/analysis/jit/JitModel.h"
#include "checks/analysis/jit/Syntax.h"
#include "checks/fix/FixBuilder.h"
#include "checks/fix/Fixes.h"

#include "clang/AST/ParentMapContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

using namespace jit;

namespace {

/// Whether what takes \p E would take a `void *` as well.
bool acceptsAnyPointer(const Expr &E, ASTContext &AST) {
  if (E.getType()->isVoidPointerType())
    return true;
  for (const DynTypedNode &Parent : AST.getParents(E)) {
    if (const auto *Cast = Parent.get<CastExpr>())
      return Cast->getType()->isIntegerType() || acceptsAnyPointer(*Cast, AST);
    if (Parent.get<ParenExpr>() || Parent.get<MaterializeTemporaryExpr>())
      return acceptsAnyPointer(*Parent.get<Expr>(), AST);
    const FunctionDecl *Callee = nullptr;
    if (const auto *Call = Parent.get<CallExpr>())
      Callee = Call->getDirectCallee();
    else if (const auto *Construct = Parent.get<CXXConstructExpr>())
      Callee = Construct->getConstructor();
    return Callee && Callee->getPrimaryTemplate();
  }
  return false;
}

bool initialisesStatic(const DynTypedNode &Node, ASTContext &AST) {
  if (const auto *Variable = Node.get<VarDecl>())
    return Variable->hasGlobalStorage();
  DynTypedNodeList Parents = AST.getParents(Node);
  return Node.get<Expr>() && !Parents.empty() &&
         initialisesStatic(Parents[0], AST);
}

/// What the function does with the variable after taking its address.
struct LaterUses {
  bool ChangedBeforeCall = false;
  bool ReadAfterCall = false;
};

LaterUses laterUses(const Pass &P, const VarDecl &Variable,
                    const Expr &Supplier, SourceLocation Call) {
  const SourceManager &Sources = P.sources();
  auto IsAfter = [&](const Stmt *Node, SourceLocation Loc) {
    return Sources.isBeforeInTranslationUnit(
        Sources.getFileLoc(Loc), Sources.getFileLoc(Node->getBeginLoc()));
  };
  LaterUses Found;
  const auto *Function = dyn_cast<FunctionDecl>(Variable.getDeclContext());
  llvm::DenseSet<const Stmt *> Reads;
  forEachNode(Function ? Function->getBody() : nullptr, [&](const Stmt *Node) {
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Node);
        Cast && Cast->getCastKind() == CK_LValueToRValue)
      Reads.insert(Cast->getSubExpr()->IgnoreParens());
    // An address that only goes into another slot changes nothing.
    if (const auto *List = dyn_cast<InitListExpr>(Node))
      for (const Expr *Item : List->inits())
        if (const auto *Of = dyn_cast<UnaryOperator>(Item->IgnoreParenCasts());
            Of && Of->getOpcode() == UO_AddrOf)
          Reads.insert(Of->getSubExpr());
    const auto *Name = dyn_cast<DeclRefExpr>(Node);
    if (!Name || Name->getDecl() != &Variable ||
        !IsAfter(Name, Supplier.getEndLoc()))
      return;
    if (IsAfter(Name, Call))
      Found.ReadAfterCall = true;
    else if (!Reads.contains(Name))
      Found.ChangedBeforeCall = true;
  });
  return Found;
}

bool tryNumber(const Pass &P, Finding &Fault, const Expr &Supplier,
               const Slot &Pair, const Step &Call) {
  const Expr *Pointer = Supplier.IgnoreParenCasts();
  QualType Pointee = Pointer->getType()->getPointeeType();
  if (Pointee.isNull() || !Pointee->isIntegralOrEnumerationType() ||
      Pointee->isCharType() || !acceptsAnyPointer(Supplier, P.ast()))
    return false;
  const auto *Address = dyn_cast<UnaryOperator>(Pointer);
  const Expr *Object = Address && Address->getOpcode() == UO_AddrOf
                           ? Address->getSubExpr()
                           : nullptr;
  if (!Object && !isa<DeclRefExpr, MemberExpr>(Pointer))
    return false;
  std::string Number = operandText(P, Object ? Object : Pointer);
  if (Number.empty())
    return false;
  if (!Object)
    Number.insert(0, "*");

  // The slot now gets the value of this moment, and the driver's result.
  bool IsC = !P.ast().getLangOpts().CPlusPlus;
  const auto *Variable =
      dyn_cast_or_null<VarDecl>(namedDecl(Object ? Object : Pointer));
  bool Safe = Pointee.isConstQualified();
  if (!Safe && Variable && Variable->hasLocalStorage()) {
    LaterUses Later = laterUses(P, *Variable, Supplier, Call.Loc);
    if (Later.ChangedBeforeCall)
      return false;
    bool OthersRead = !Object || Variable->getType()->isReferenceType();
    Safe = !Pair.Option->IsOverwritten || !(Later.ReadAfterCall || OthersRead);
  }
  if (initialisesStatic(DynTypedNode::create(Supplier), P.ast())) {
    if (IsC)
      return false;
    Safe = Pointee.isConstQualified();
  }

  FixBuilder Builder(P, "pass the number itself", Safe);
  const Expr *Replaced =
      P.macroAt(Supplier.getBeginLoc()).empty() ? &Supplier : Pointer;
  Builder.replace(Replaced,
                  IsC ? "(void *)(uintptr_t)" + Number
                      : "reinterpret_cast<void *>(static_cast<uintptr_t>(" +
                            Number + "))");
  Builder.include("stdint.h");
  return Builder.offer(Fault);
}

} // namespace

void offerNumber(const Pass &P, Finding &Fault, const Expr &Supplier,
                 const Slot &Pair, const Step &Call) {
  if (Pair.Option->Use == SlotUse::FloatOutput)
    Fault.Notes.push_back({Fault.Where,
                           "leave the slot null, and memcpy the float "
                           "out of it after the call"});
  else if (!tryNumber(P, Fault, Supplier, Pair, Call))
    Fault.Notes.push_back({Fault.Where, "once the number is final, store it as "
                                        "(void *)(uintptr_t)number"});
}

} // namespace cudalint
