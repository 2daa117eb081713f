#include "analysis/Syntax.h"
#include "analysis/kernel/run/Interpreter.h"

#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::kernel {

/// Generated code nests expressions deeper than the stack allows.
constexpr int MaxNesting = 400;

static bool hasLayout(const RecordDecl *Record) {
  return Record && Record->isCompleteDefinition() && !Record->isInvalidDecl() &&
         !Record->isDependentType();
}

int64_t offsetOf(const CXXRecordDecl *Derived, QualType Base) {
  const CXXRecordDecl *Class = Base->getAsCXXRecordDecl();
  for (const CXXBaseSpecifier &Direct : Derived->bases())
    if (hasLayout(Derived) && hasLayout(Class) && !Direct.isVirtual() &&
        Direct.getType()->getAsCXXRecordDecl() == Class)
      return Derived->getASTContext()
          .getASTRecordLayout(Derived)
          .getBaseClassOffset(Class)
          .getQuantity();
  return 0;
}

Value Interpreter::typed(Number Contents, QualType Type) {
  const Term *Symbol = Contents.Symbol;
  if (Type->isPointerType() && Symbol->bare()->Kind == Op::Input)
    return {Math.constant(0), Code.bufferAt(Symbol->bare()), Type};
  return {std::move(Contents), nullptr, Type};
}

Value Interpreter::unknownOf(QualType Type) {
  if (!isAggregate(Type))
    return typed(unknown(Code.intTypeOf(Type)), Type);
  Value Place = newObject(Type);
  clobber(Place);
  return Place;
}

Value Interpreter::read(const Value &Operand, const Stmt *At) {
  if (!Operand.IsPlace)
    return Operand;
  QualType Type = Operand.Type;
  if (Type->isArrayType() || Type->isFunctionType())
    return {Operand, Operand.Base, Code.AST.getDecayedType(Type)};
  return isAggregate(Type) ? Operand : load(Operand, At);
}

Number Interpreter::truthOf(const Value &Operand) {
  if (Operand.IsPlace)
    return unknown(Bool);
  if (!Operand.Base || !isPointer(Operand))
    return Math.convert(Operand, Bool);
  Number Exists =
      sampled(Operand.Base->Exists ? Operand.Base->Exists : Terms.truth(true));
  // It is one of several pointers, of which another may be null.
  if (Operand.Symbol->Kind == Op::Unknown)
    Exists.Symbol = Terms.unknown(Bool, Operand.Symbol->Depends);
  return Exists;
}

Value Interpreter::evaluateCast(const CastExpr &Cast) {
  QualType Type = Cast.getType();
  const Expr *Inner = Cast.getSubExpr();
  Value Operand = evaluate(Inner);
  switch (Cast.getCastKind()) {
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase: {
    QualType From = objectType(Inner);
    for (const CXXBaseSpecifier *Base : Cast.path()) {
      if (const CXXRecordDecl *Class = classOf(From))
        static_cast<Number &>(Operand) =
            offsetBy(Operand, offsetOf(Class, Base->getType()), {});
      From = Base->getType();
    }
    Operand.Type = Type;
    return Operand;
  }
  case CK_ToVoid:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
    return Operand;
  case CK_LValueToRValue:
    return read(Operand, Inner);
  case CK_NullToPointer:
    return {Math.constant(0), nullptr, Type};
  default:
    break;
  }
  if (Operand.IsPlace && (Cast.isGLValue() || isAggregate(Type))) {
    Operand.Type = Type;
    return Operand;
  }
  if (isAggregate(Type))
    return unknownOf(Type);
  Operand = read(Operand, Inner);
  if (Cast.getCastKind() == CK_IntegralCast &&
      Operand.Symbol->Type.Bits == 32 && Code.intTypeOf(Type).Bits == 64 &&
      Operand.Symbol->dependsOn(OnBlock))
    if (Event *Made = record(Event::Widening, &Cast))
      Made->Left = Operand.Symbol;
  return convert(std::move(Operand), Type);
}

Value Interpreter::evaluateChoice(const AbstractConditionalOperator &Choice) {
  if (isa<BinaryConditionalOperator>(Choice))
    return unknownOf(Choice.getType());
  Number Test = truthOf(read(Choice.getCond()));
  const Path *From = Here;
  bool WantsPlace = Choice.isGLValue() || isAggregate(Choice.getType());
  auto Take = [&](const Number &When, const Expr *E) -> std::optional<Value> {
    if (Here = Ways.where(From, When); !isWorthRunning(Here))
      return std::nullopt;
    Value Taken = evaluate(E);
    // Threads that choose between two places read only their own.
    if (Here && !Test.Symbol->IsConstant && !isAggregate(Taken.Type))
      Taken = read(Taken, E);
    return Here ? std::optional(Taken) : std::nullopt;
  };
  std::optional<Value> Then = Take(Test, Choice.getTrueExpr()),
                       Else = Take(Math.negate(Test), Choice.getFalseExpr());
  Here = From;
  if (!Then && !Else)
    return unknownOf(Choice.getType());
  if (!Then || !Else) {
    Value Only = Then ? *Then : *Else;
    if (!Test.Symbol->IsConstant && !Only.IsPlace)
      Only.Symbol = Terms.unknown(Only.Symbol->Type,
                                  Only.Symbol->Depends | Test.Symbol->Depends);
    return Only;
  }
  if (WantsPlace && (Then->IsPlace || Else->IsPlace))
    return unknownOf(Choice.getType());
  return merge(Test, *Then, *Else);
}

Value Interpreter::evaluateName(const ValueDecl *Named, const Expr *E) {
  if (auto Known = Places.find(Named); Known != Places.end())
    return Known->second;
  QualType Type = Named->getType().getNonReferenceType();
  if (const auto *Binding = dyn_cast<BindingDecl>(Named);
      Binding && Binding->getBinding())
    return evaluate(Binding->getBinding());
  const auto *Variable = dyn_cast<VarDecl>(Named);
  if (auto BuiltIn = Variable ? builtInVariable(*Variable) : std::nullopt)
    return Places[Named] = *BuiltIn;
  if (const Term *Constant = Code.folded(E))
    return {Arithmetic::of(Constant), nullptr, Type};
  const Expr *Initial = Variable ? Variable->getAnyInitializer() : nullptr;
  if (Initial && Type.isConstQualified() && !Type->isArrayType() &&
      !Variable->hasLocalStorage() && !isShared(Variable))
    return evaluate(Initial);
  if (isa<NonTypeTemplateParmDecl>(Named))
    return typed(
        sampled(Terms.apply(Code.idOf(Named), Code.intTypeOf(Type), OnUnseen)),
        Type);
  return placeOf(Code.objectOf(Named), Type);
}

Value Interpreter::evaluateMember(const Value &Owner, const ValueDecl *Member,
                                  const Expr *E) {
  const auto *Field = dyn_cast<FieldDecl>(Member);
  if (!Field)
    return evaluateName(Member, E);
  if (!Owner.IsPlace || Field->isBitField() || !hasLayout(Field->getParent()))
    return {unknown(Long), nullptr, Field->getType().getNonReferenceType(),
            true};
  QualType Type = Field->getType();
  if (Owner.Type.isVolatileQualified())
    Type.addVolatile();
  return offsetBy(Owner, Code.AST.getFieldOffset(Field) / 8, Type);
}

Value Interpreter::evaluateList(const Expr *E, ArrayRef<Expr *> Parts) {
  QualType Type = E->getType();
  const auto *List = dyn_cast<InitListExpr>(E);
  if (Parts.size() == 1 &&
      (!isAggregate(Type) || (List && List->isTransparent())))
    return evaluate(Parts[0]);
  if (!isAggregate(Type))
    return Parts.empty()
               ? Value{Math.constant(0, Code.intTypeOf(Type)), nullptr, Type}
               : unknownOf(Code.AST.DependentTy);
  Value Whole = newObject(Type);
  storeCell(*Whole.Base, 0, {Code.sizeOf(Type), {Math.constant(0)}});
  SmallVector<Value> Members;
  if (const ArrayType *Array = Code.AST.getAsArrayType(Type)) {
    QualType Element = Array->getElementType();
    for (size_t Index = 0; Index < Parts.size(); ++Index)
      Members.push_back(offsetBy(Whole, Index * Code.sizeOf(Element), Element));
  } else if (const CXXRecordDecl *Class = classOf(Type); hasLayout(Class)) {
    for (const CXXBaseSpecifier &Base : Class->bases())
      Members.push_back(
          offsetBy(Whole, offsetOf(Class, Base.getType()), Base.getType()));
    for (const FieldDecl *Field : Class->fields())
      if (!Class->isUnion() || !List ||
          Field == List->getInitializedFieldInUnion())
        Members.push_back(evaluateMember(Whole, Field, E));
    Places[Class] = Whole;
  }
  for (auto [Place, Part] : llvm::zip(Members, Parts))
    if (Part)
      initialise(Place, Part);
  if (Members.size() < Parts.size())
    clobber(Whole);
  return Whole;
}

Value Interpreter::evaluate(const Expr *E) {
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  QualType Type = E->getType().isNull() ? Code.AST.DependentTy : E->getType();
  ++Math.Steps;
  if (Nesting > MaxNesting)
    giveUp(E, "it nests too deeply");
  if (Nesting > MaxNesting || !isRunning())
    return unknownOf(Type);
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return evaluateCast(*Cast);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return evaluateName(Name->getDecl(), E);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return evaluateBinary(Binary->getOpcode(), Binary->getLHS(),
                          Binary->getRHS(), E);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return evaluateUnary(Unary->getOpcode(), Unary->getSubExpr(), E);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E)) {
    Value Array = read(Subscript->getLHS());
    return pointee(operate(BO_Add, Array, read(Subscript->getRHS()), E));
  }
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    Value Part =
        evaluateMember(Member->isArrow() ? pointee(read(Member->getBase()))
                                         : evaluate(Member->getBase()),
                       Member->getMemberDecl(), E);
    if (!Part.Type->isReferenceType())
      return Part;
    return pointee(load(offsetBy(Part, 0, Code.AST.getPointerType(Type)), E));
  }
  if (const auto *Node = dyn_cast<CallExpr>(E))
    return evaluateCall(*Node);
  if (const auto *Node = dyn_cast<CXXConstructExpr>(E))
    return construct(*Node);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return evaluateChoice(*Choice);
  if (const auto *Real = dyn_cast<FloatingLiteral>(E)) {
    double Exact = Real->getValueAsApproximateDouble();
    return typed(
        Exact < 1e9 && Exact == int64_t(Exact)
            ? Math.constant(Exact)
            : sampled(Terms.apply(std::bit_cast<int64_t>(Exact), Long, OnData)),
        Type);
  }
  if (const Term *Constant =
          isa<IntegerLiteral, ConstantExpr, CharacterLiteral,
              CXXBoolLiteralExpr, UnaryExprOrTypeTraitExpr, SizeOfPackExpr,
              TypeTraitExpr, OffsetOfExpr, ConceptSpecializationExpr>(E)
              ? Code.folded(E)
              : nullptr)
    return {Arithmetic::of(Constant), nullptr, Type};
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E))
    return typed(Math.constant(Code.sizeOf(Size->getTypeOfArgument())), Type);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E)) {
    Value Contents = evaluate(Temporary->getSubExpr());
    if (Contents.IsPlace)
      return Contents;
    Value Place = newObject(Type);
    assign(Place, Contents, E);
    return Place;
  }
  if (isa<ParenExpr, FullExpr, CXXBindTemporaryExpr, CompoundLiteralExpr,
          SubstNonTypeTemplateParmExpr>(E))
    return evaluate(cast<Expr>(*E->child_begin()));
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return evaluate(Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return evaluate(Default->getExpr());
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return evaluate(Rewritten->getSemanticForm());
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return evaluateList(E, List->inits());
  if (const auto *List = dyn_cast<ParenListExpr>(E);
      List && List->getNumExprs() == 1)
    return evaluate(List->getExpr(0));
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr, CXXNullPtrLiteralExpr,
          GNUNullExpr>(E))
    return evaluateList(E, {});
  if (isa<CXXThisExpr>(E))
    if (auto Self = Places.find(classOf(Type->getPointeeType()));
        Self != Places.end())
      return {Self->second, Self->second.Base, Type};
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    for (const LambdaCapture &Capture : Lambda->captures())
      if (Lambda->isInitCapture(&Capture))
        declare(*cast<VarDecl>(Capture.getCapturedVar()), E);
    return newObject(Type);
  }
  if (const auto *Block = dyn_cast<StmtExpr>(E)) {
    run(Block->getSubStmt());
    return unknownOf(Type);
  }
  if (isa<CXXNewExpr, CXXDeleteExpr>(E))
    if (std::optional<Value> Known = modelNewOrDelete(E))
      return *Known;
  if (isa<CXXThrowExpr>(E))
    halt();
  else if (isa<DependentScopeDeclRefExpr>(E))
    return typed(sampled(Terms.apply(Code.idOf(E), Int, OnUnseen)), Type);
  else if (isa<RecoveryExpr, CXXUnresolvedConstructExpr, CXXNewExpr,
               CXXDependentScopeMemberExpr, ParenListExpr, AtomicExpr>(E)) {
    Call Made{E};
    for (const Expr *Operand : operandsOf(E).Arguments)
      Made.Arguments.push_back(evaluate(Operand));
    if (isa<CXXUnresolvedConstructExpr>(E) && Made.Arguments.size() == 1)
      return convert(read(Made.Arguments[0], E), Type);
    if (isa<RecoveryExpr>(E))
      return callUnseen(Made);
    return resultOf(Made, OnData);
  }
  return unknownOf(Type);
}

} // namespace cudalint::kernel
