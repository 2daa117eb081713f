// Evaluates the expressions that are not calls. Their operands have been
// evaluated before, as the CFG lists them first.
#include "analysis/symbolic/Evaluate.h"

using namespace clang;

namespace cudalint::symbolic {

/// An expression that the parser could not make sense of, or that the engine
/// does not know. It may do anything with its operands.
static Value evaluateHole(const Expr *E, State &S) {
  if (const Expr *Inner = withoutWrapping(E);
      isa<RecoveryExpr>(E) && isa<DeclRefExpr>(Inner))
    return valueOf(Inner, S);
  Value Result;
  if (!S.Run->ask(&Tracker::evalUndeclared, E, spelledName(E, S.ast()), Result))
    Result = exposeArguments(operandsOf(E), S);
  return resultOf(E, Result, S);
}

static Value evaluateName(const DeclRefExpr *Name, State &S) {
  const ValueDecl *Decl = Name->getDecl();
  if (const auto *Function = dyn_cast<FunctionDecl>(Decl))
    return {.Kind = Value::Function, .Callee = Function};
  const auto *Variable = dyn_cast<VarDecl>(Decl);
  // Constants are used without being captured or initialised.
  bool MayBeConstant = isa<EnumConstantDecl>(Decl) ||
                       (Variable && !isa<ParmVarDecl>(Variable) &&
                        Variable->getType().isConstQualified() &&
                        Variable->getType()->isIntegralOrEnumerationType());
  std::optional<int64_t> Constant =
      MayBeConstant ? constantOf(Name, S.ast()) : std::nullopt;
  if (Constant) {
    Value V = Value::number(*Constant);
    V.Source = Name;
    if (Name->isPRValue())
      return V;
    S.Run->notify(&Tracker::onBind, Name, V, S);
    const Place *Own = S.World->variable(
        Decl,
        Variable && Variable->hasLocalStorage() ? S.frame().Where : nullptr);
    S.store(Own, V);
    return Value::pointer(Own);
  }
  if (Name->isPRValue())
    return S.unknown(Name);
  Value Address = Value::pointer(placeOfDecl(Decl, S));
  // A reference parameter stands for its argument.
  if (isa<ParmVarDecl>(Decl) && Decl->getType()->isReferenceType())
    if (Value Bound = S.load(S.World->variable(Decl, S.frame().Where));
        Bound.Target == Address.Target)
      return Bound;
  return Address;
}

static int64_t truncate(int64_t Number, QualType Type, const ASTContext &AST) {
  bool IsNarrow = !Type->isDependentType() &&
                  Type->isIntegralOrEnumerationType() &&
                  AST.getIntWidth(Type) < 64;
  return IsNarrow ? AST.MakeIntValue(Number, Type).getExtValue() : Number;
}

static Value evaluateCast(const CastExpr *Cast, State &S) {
  const Expr *Operand = Cast->getSubExpr();
  QualType From = Operand->getType();
  switch (Cast->getCastKind()) {
  case CK_LValueToRValue:
    return isAggregate(From) ? temporaryFrom(Cast, From, Operand, S)
                             : read(Operand, S);
  case CK_ArrayToPointerDecay:
  case CK_LValueToRValueBitCast:
    return read(Operand, S);
  case CK_Dependent:
    return Cast->isPRValue() ? read(Operand, S) : valueOf(Operand, S);
  case CK_NullToPointer:
    return Value::number(0);
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return asBool(valueOf(Operand, S), S);
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
    // What it is compared with from here on is not followed.
    S.Run->notify(&Tracker::onUnfollowed, valueOf(Operand, S));
    return S.unknown(Cast);
  case CK_IntegralCast: {
    Value V = valueOf(Operand, S);
    if (V.Kind == Value::Number)
      V.Int = truncate(V.Int, Cast->getType(), S.ast());
    else if (V.Original.isNull() && V.Kind == Value::Symbol &&
             !From->isDependentType() &&
             S.ast().getTypeSize(From) < S.ast().getTypeSize(S.ast().VoidPtrTy))
      V.Original = From;
    return V;
  }
  case CK_BitCast:
  case CK_PointerToIntegral:
  case CK_IntegralToPointer: {
    Value V = valueOf(Operand, S);
    if (V.Original.isNull() && !From->isVoidPointerType())
      V.Original = From;
    if (V.Target && From->isPointerType() &&
        fixedLength(From->getPointeeType()))
      V.Target = V.Target->element(0);
    return V;
  }
  default:
    return valueOf(Operand, S);
  }
}

Value negate(const Value &V, State &S) {
  if (V.Kind == Value::Unset)
    return S.unknown();
  if (V.Kind == Value::Symbol)
    return Value::symbol(S.World->negation(V.Sym));
  return Value::number(V.asNumber() == 0);
}

static Value evaluateUnary(const UnaryOperator *Unary, State &S) {
  const Expr *Operand = Unary->getSubExpr();
  if (Unary->isIncrementDecrementOp()) {
    Value Old = read(Operand, S);
    Value New = compute(Unary->isIncrementOp() ? BO_Add : BO_Sub, Old,
                        Value::number(1), S);
    S.store(placeOf(Operand, S), New);
    if (Unary->isGLValue())
      return valueOf(Operand, S);
    return Unary->isPostfix() ? Old : New;
  }
  switch (Unary->getOpcode()) {
  case UO_AddrOf: {
    Value Address = valueOf(Operand, S);
    return Address.Target ? Value::pointer(Address.Target) : Address;
  }
  case UO_Deref: {
    Value Address = read(Operand, S);
    return Address.Kind == Value::Function ? Address
                                           : Value::pointer(S.pointee(Address));
  }
  case UO_LNot:
    return negate(evaluateCondition(Operand, S), S);
  case UO_Minus:
    return compute(BO_Sub, Value::number(0), read(Operand, S), S);
  case UO_Not:
    return compute(BO_Xor, read(Operand, S), Value::number(-1), S);
  default:
    return valueOf(Operand, S);
  }
}

/// The CFG turns `&&` and `||` into branches, so their value follows from the
/// way that the path took.
Value evaluateCondition(const Expr *E, State &S) {
  E = E->IgnoreParens();
  const auto *Logical = dyn_cast<BinaryOperator>(E);
  if (Logical && Logical->isLogicalOp()) {
    bool Decisive = Logical->getOpcode() == BO_LOr;
    std::optional<bool> Left =
        S.truthOf(evaluateCondition(Logical->getLHS(), S));
    if (!Left)
      return S.unknown(E);
    return *Left == Decisive
               ? Value::number(Decisive)
               : asBool(evaluateCondition(Logical->getRHS(), S), S);
  }
  if (auto Taken = S.Running.Decisions.find(E);
      Taken != S.Running.Decisions.end())
    return Value::number(Taken->second);
  return isAggregate(E->getType()) ? S.unknown(E) : read(E, S);
}

static Value evaluateBinary(const BinaryOperator *Binary, State &S) {
  const Expr *Left = Binary->getLHS(), *Right = Binary->getRHS();
  BinaryOperatorKind Opcode = Binary->getOpcode();
  if (Binary->isLogicalOp())
    return evaluateCondition(Binary, S);
  if (Opcode == BO_Comma)
    return valueOf(Right, S);
  if (Binary->isPtrMemOp() ||
      (Binary->isTypeDependent() && Binary->isShiftOp()))
    return evaluateHole(Binary, S);
  if (!Binary->isAssignmentOp())
    return compute(Opcode, read(Left, S), read(Right, S), S, Binary->getType());

  const Place *To = placeOf(Left, S);
  if (Left->isTypeDependent())
    escape(read(Right, S), S);
  if (Opcode == BO_Assign)
    initialize(To, Left->getType(), Right, S);
  else
    S.store(To, compute(BinaryOperator::getOpForCompoundAssignment(Opcode),
                        read(Left, S), read(Right, S), S, Binary->getType()));
  return Binary->isGLValue() || isAggregate(Binary->getType())
             ? Value::pointer(To)
             : S.load(To);
}

Value compute(BinaryOperatorKind Opcode, Value Left, Value Right, State &S,
              QualType Result) {
  // What is taken away may be an address too, also after a cast to an integer.
  if (Opcode == BO_Sub && Left.Target && !Right.Target && !Right.asNumber() &&
      !Result.isNull() && !Result->isPointerType() && !isPointerLike(Result))
    Left = Value::symbol(S.termOf(Left));
  // With only == and <, every spelling of a condition gives the same term.
  if (Opcode == BO_GT)
    return compute(BO_LT, Right, Left, S);
  if (Opcode == BO_NE || Opcode == BO_GE || Opcode == BO_LE)
    return negate(
        compute(BinaryOperator::negateComparisonOp(Opcode), Left, Right, S), S);
  S.Run->notify(&Tracker::onOperation, Opcode, Left, Right);
  if ((Opcode == BO_EQ || Opcode == BO_Add) && Left.Kind == Value::Number)
    std::swap(Left, Right);
  if (Opcode == BO_EQ && Right.asNumber() == 0)
    return negate(Left, S);

  std::optional<int64_t> A = Left.asNumber(), B = Right.asNumber();
  if (Left.Target && Right.Target) {
    if (Left.Target->Parent == Right.Target->Parent) {
      A = Left.index();
      B = Right.index();
    }
    if (!A || !B)
      return S.unknown();
  } else if (Left.Target && BinaryOperator::isAdditiveOp(Opcode)) {
    return Value::pointer(B ? Left.Target->offset(*fold(Opcode, 0, *B))
                            : Left.Target->offset(Right));
  }
  if (A && B)
    if (std::optional<int64_t> Folded = fold(Opcode, *A, *B))
      return Value::number(*Folded);
  return Value::symbol(
      S.World->operation(Opcode, S.termOf(Left), S.termOf(Right)));
}

static Value evaluateList(const InitListExpr *List, State &S) {
  QualType Type = List->getType();
  SmallVector<const Expr *> Inits(List->inits());
  if (llvm::is_contained(Inits, nullptr))
    return S.unknown(List);
  if (List->isGLValue() || !isAggregate(Type)) {
    if (Type->isVoidType() || Type->isDependentType())
      return evaluateHole(List, S);
    return Inits.empty() ? Value::number(0) : valueOf(Inits[0], S);
  }
  const Place *Object = newTemporary(List, Value::number(0), S);
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (Inits.size() == 1 &&
      (List->isStringLiteralInit() || standardClassName(Type) == "array" ||
       S.ast().hasSameUnqualifiedType(Inits[0]->getType(), Type))) {
    initialize(Object, Type, Inits[0], S);
  } else if (!Record) {
    for (auto [Index, Init] : llvm::enumerate(Inits))
      initialize(Object->element(Index), Init->getType(), Init, S);
  } else if (Record->isUnion() || Inits.size() != Record->getNumFields()) {
    S.store(Object, exposeArguments(operandsOf(List), S));
  } else {
    S.Run->notify(&Tracker::onOperands, Inits, S);
    for (auto [Member, Init] : llvm::zip(Record->fields(), Inits))
      initialize(Object->field(Member), Member->getType(), Init, S);
  }
  return Value::pointer(Object);
}

static Value evaluateLambda(const LambdaExpr *Lambda, State &S) {
  // In a template, the tree does not list the captures yet.
  if (Lambda->getLambdaClass()->isDependentContext()) {
    PlaceSet Named;
    forEachNode(Lambda, [&](const Stmt *Node) {
      if (isa_and_nonnull<VarDecl>(referencedDecl(Node)))
        Named.insert(placeOfDecl(referencedDecl(Node), S));
      else if (isa<CXXThisExpr>(Node))
        Named.insert(S.pointee(thisPointer(S)));
    });
    return resultOf(
        Lambda, S.symbol({.Holds = S.World->holding(Named.getArrayRef())}), S);
  }
  const Place *Closure = newTemporary(Lambda, Value(), S);
  for (auto [Capture, Init] :
       llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
    if (Init)
      initialize(Closure->field(Capture), Capture->getType(), Init, S);
  return Value::pointer(Closure);
}

static Value evaluateNew(const CXXNewExpr *New, State &S) {
  std::optional<const Expr *> Size = New->getArraySize();
  Value Length = Size && *Size ? read(*Size, S) : Value::number(1);
  Value First = allocate(New, Length, Value(), S);
  if (const Expr *Init = New->getInitializer()) {
    initialize(New->isArray() ? First.Target->Parent : First.Target,
               Init->getType(), Init, S);
    S.setLength(First.Target->Parent, Length);
  }
  return First;
}

Value evaluate(const Expr *E, State &S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return evaluateName(Name, S);
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return evaluateCast(Cast, S);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return evaluateUnary(Unary, S);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return evaluateBinary(Binary, S);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return evaluateList(List, S);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E))
    return evaluateLambda(Lambda, S);
  if (const auto *New = dyn_cast<CXXNewExpr>(E))
    return evaluateNew(New, S);
  if (const auto *Text = dyn_cast<StringLiteral>(E))
    return Value::pointer(S.World->literal(Text));
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    if (!isa<FieldDecl, VarDecl>(Member->getMemberDecl())) {
      std::optional<int64_t> Constant = constantOf(E, S.ast());
      return Constant ? Value::number(*Constant) : S.unknown(E);
    }
    const Place *Object = objectOf(Member->getBase(), S);
    return Value::pointer(placeOfMember(Object, Member->getMemberDecl(), S));
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    Value Index = read(Element->getIdx(), S);
    S.Run->notify(&Tracker::onUnfollowed, Index);
    return Value::pointer(pointeeOf(Element->getBase(), S)->offset(Index));
  }
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E)) {
    std::optional<bool> Truth =
        S.truthOf(evaluateCondition(Choice->getCond(), S));
    if (!Truth || E->isTypeDependent())
      return evaluateHole(E, S);
    return valueOf(*Truth ? Choice->getTrueExpr() : Choice->getFalseExpr(), S);
  }
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E)) {
    Value V = valueOf(Temporary->getSubExpr(), S);
    if (!isAggregate(E->getType()))
      return resultOf(E, V, S);
    if (V.Target)
      destroyAtExit(V.Target, S);
    return V;
  }
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E)) {
    Value V = valueOf(Literal->getInitializer(), S);
    return isAggregate(E->getType()) ? V : resultOf(E, V, S);
  }
  if (const auto *Compound = dyn_cast<StmtExpr>(E)) {
    const auto *Last =
        dyn_cast_or_null<Expr>(Compound->getSubStmt()->body_back());
    return Last ? valueOf(Last, S) : S.unknown(E);
  }
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(E)) {
    const Place *Items = placeOf(List->getSubExpr(), S);
    S.setLength(Items, S.lengthOf(Items));
    return Value::pointer(Items);
  }
  if (isa<CXXBindTemporaryExpr, CXXRewrittenBinaryOperator,
          SubstNonTypeTemplateParmExpr>(E))
    return valueOf(cast<Expr>(*E->child_begin()), S);
  if (isa<CXXThisExpr>(E))
    return thisPointer(S);
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(E))
    return resultOf(E, Value::number(0), S);
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E)) {
    Value Pointer = read(Delete->getArgument(), S);
    if (!Delete->getArgument()->isTypeDependent())
      destroyPointee(Pointer, Delete->getDestroyedType(), S);
    S.Run->notify(&Tracker::onFree, Pointer, E, S);
  }
  // These do nothing by themselves; a member is exposed when it is called.
  if (isa<CXXDeleteExpr, UnresolvedMemberExpr, FullExpr, ParenExpr,
          CXXDefaultInitExpr, OpaqueValueExpr>(E))
    return S.unknown(E);
  if (std::optional<int64_t> Constant = constantOf(E, S.ast()))
    return resultOf(E, Value::number(*Constant), S);
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E);
      Default && E->isPRValue() && E->getType()->isPointerType()) {
    const Place *Argument = newTemporary(E, S.unknown(E), S);
    initializeAlone(Argument, Default->getParam(), Default->getExpr(), S);
    // The text of the call does not show what supplied it.
    Value V = S.load(Argument);
    V.IsPinned |= V.Target && !V.Original.isNull();
    return V;
  }
  return isa<UnaryExprOrTypeTraitExpr>(E) ? S.unknown(E) : evaluateHole(E, S);
}

} // namespace cudalint::symbolic
