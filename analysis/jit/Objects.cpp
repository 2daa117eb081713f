// Creates and finds objects, and tracks which expression supplied a value.
#include "analysis/jit/Interpreter.h"

using namespace clang;

namespace cudalint::jit {

/// The expression whose value \p E has, if the CFG may leave \p E out.
static const Expr *transparentOperand(const Expr *E) {
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return Full->getSubExpr();
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(E))
    return Opaque->getSourceExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return Default->getExpr();
  const Expr *Inner = E->IgnoreParens();
  return Inner == E ? nullptr : Inner;
}

Value Interpreter::valueOf(const Expr *E, State &S) {
  if (const Expr *Inner = transparentOperand(E))
    return valueOf(Inner, S);
  if (auto Known = S.Running.Values.find(E); Known != S.Running.Values.end())
    return Known->second;
  std::optional<int64_t> Constant =
      E->isPRValue() ? constantOf(E, AST) : std::nullopt;
  bind(E, Constant ? Value::number(*Constant) : World.unknown(E), S);
  return S.Running.Values[E];
}

Value Interpreter::read(const Expr *E, State &S) {
  Value V = valueOf(E, S);
  QualType Type = E->getType();
  if (V.Kind == Value::Function || (E->isPRValue() && !Type->isArrayType()))
    return V;
  const Place *From = World.pointee(V);
  if (Type->isArrayType() || isAggregate(Type)) {
    V.Kind = Value::Pointer;
    V.Sym = nullptr;
    V.Target = Type->isArrayType() ? World.element(From, 0) : From;
    return V;
  }
  noteRead(From, S);
  Value Loaded = S.load(From);
  if (!Loaded.IsPinned) {
    Loaded.Source = V.IsPinned ? V.Source : E;
    Loaded.IsPinned = V.IsPinned;
  }
  return Loaded;
}

const Place *Interpreter::placeOf(const Expr *E, State &S) {
  return World.pointee(valueOf(E, S));
}

const Place *Interpreter::objectOf(const Expr *E, State &S) {
  if (E->isPRValue() && isPointerLike(E->getType()))
    return newTemporary(E, valueOf(E, S), S);
  return E->getType()->isPointerType() ? World.pointee(read(E, S))
                                       : placeOf(E, S);
}

void Interpreter::bind(const Expr *E, Value V, State &S) {
  if (!V.IsPinned)
    V.Source = E;
  if (V.Kind == Value::Number && isKeyType(E->getType()))
    V.IsKey = true;
  V.IsPinned |= V.IsKey;
  S.Running.Values[E] = V;
}

const Place *Interpreter::newTemporary(const Expr *E, const Value &Content,
                                       State &S) {
  const Place *Temporary = World.temporary(E, Current.Where);
  S.store(Temporary, Content);
  return Temporary;
}

void Interpreter::bindResult(const Expr *E, const Value &V, State &S) {
  bool NeedsPlace = E->isGLValue() || isAggregate(E->getType());
  bind(E, NeedsPlace ? Value::pointer(newTemporary(E, V, S)) : V, S);
}

const Place *Interpreter::placeOfMember(const Place *Object,
                                        const ValueDecl *Member, State &S) {
  if (const auto *Static = dyn_cast<VarDecl>(Member))
    return placeOfDecl(Static, S);
  const Place *Field = World.field(Object, Member);
  return Member->getType()->isReferenceType() ? World.pointee(S.load(Field))
                                              : Field;
}

const Place *Interpreter::placeOfDecl(const ValueDecl *Decl, State &S) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Current.Where->Function);
  if (Method && Method->getParent()->isLambda() && Current.This) {
    llvm::DenseMap<const ValueDecl *, FieldDecl *> Captures;
    FieldDecl *CapturedThis = nullptr;
    Method->getParent()->getCaptureFields(Captures, CapturedThis);
    if (const FieldDecl *Capture = Captures.lookup(Decl))
      return placeOfMember(Current.This, Capture, S);
  }
  if (const auto *Binding = dyn_cast<BindingDecl>(Decl)) {
    if (const VarDecl *Holder = Binding->getHoldingVar())
      return placeOfDecl(Holder, S);
    const auto *Member = dyn_cast_or_null<MemberExpr>(Binding->getBinding());
    if (!Member)
      return World.pointee(World.unknown());
    return placeOfMember(placeOfDecl(Binding->getDecomposedDecl(), S),
                         Member->getMemberDecl(), S);
  }
  const auto *Variable = dyn_cast<VarDecl>(Decl);
  const Place *Own = Variable && Variable->hasGlobalStorage()
                         ? placeOfGlobal(Variable, S)
                         : World.variable(Decl, Current.Where);
  return Decl->getType()->isReferenceType() ? World.pointee(S.load(Own)) : Own;
}

/// Flags, counters and lazily set pointers differ from call to call; tables
/// that nothing else assigns to do not.
bool Interpreter::keepsInitialValue(const VarDecl *Global) const {
  QualType Type = Global->getType();
  if (Type.isConstant(AST) || AST.getBaseElementType(Type).isConstQualified() ||
      Type->isReferenceType())
    return true;
  if (Type->isArrayType() || isContainer(Type))
    return !Overview.isWrittenElsewhere(Global, Current.Where->Function);
  if (Overview.isWrittenElsewhere(Global, nullptr))
    return false;
  if (Type->isPointerType() ||
      (Type->isIntegerType() && Global->isStaticLocal()))
    return isKeyType(Type) || !constantOf(Global->getAnyInitializer(), AST);
  return isKeyType(Type);
}

const Place *Interpreter::placeOfGlobal(const VarDecl *Global, State &S) {
  const Place *Own = World.variable(Global, nullptr);
  const Expr *Init = Global->getAnyInitializer();
  if (Init && !Global->isStaticLocal() && !S.Cells.contains(Own) &&
      P.isUserCode(Global->getLocation())) {
    S.Cells[Own] = Value::symbol(Own->Initial);
    if (keepsInitialValue(Global))
      initializeAlone(Own, Global, Init, S);
  }
  return Own;
}

/// Such a list may have millions of elements, and none of them matters.
static bool isEmbeddedImage(const Expr *Init) {
  constexpr unsigned LongestTable = 128;
  const auto *List = dyn_cast<InitListExpr>(Init->IgnoreImplicit());
  if (!List || !List->getType()->isArrayType() || List->isStringLiteralInit())
    return false;
  return List->getNumInits() > LongestTable ||
         List->getType()->getBaseElementTypeUnsafe()->isCharType();
}

void Interpreter::initializeAlone(const Place *To, const ValueDecl *Decl,
                                  const Expr *Init, State &S) {
  if (isEmbeddedImage(Init))
    return;
  const Body *Code = Bodies.get(Decl, Init);
  if (!Code)
    return;
  State Start = S;
  Start.Running = Activation();
  Frame Own{World.context(nullptr, Init, nullptr), Code, Current.This, nullptr,
            Current.HelperDepth + 1};
  States Ends = run(Own, std::move(Start)).Normal;
  if (Ends.size() != 1)
    return;
  initialize(To, Decl->getType(), Init, Ends.front());
  Ends.front().Running = std::move(S.Running);
  S = std::move(Ends.front());
}

void Interpreter::declare(const VarDecl *Variable, State &S) {
  if (Variable->hasExternalStorage())
    return;
  bool IsStatic = Variable->hasGlobalStorage();
  const Place *Own =
      World.variable(Variable, IsStatic ? nullptr : Current.Where);
  const Expr *Init = Variable->getInit();
  if (IsStatic && (S.Cells.contains(Own) || !Init ||
                   !keepsInitialValue(Variable) || isEmbeddedImage(Init)))
    return;
  if (Init)
    initialize(Own, Variable->getType(), Init, S);
  else if (Variable->isInvalidDecl() || Variable->isExceptionVariable())
    S.store(Own, World.unknown());
  else
    S.store(Own, Value());
  if (!IsStatic)
    addGuard(Own, S);
}

void Interpreter::initialize(const Place *To, QualType Type, const Expr *Init,
                             State &S) {
  // Arguments in parentheses have no type if the constructor is unknown.
  if (isa<ParenListExpr>(Init) || Type->isReferenceType()) {
    S.store(To, valueOf(Init, S));
  } else if (!isAggregate(Type)) {
    assign(To, read(Init, S), Type, S);
  } else if (!isAggregate(Init->getType())) {
    // A conversion that the parser lost, or that a library function makes.
    Value From = read(Init, S);
    noteReachable(From, S);
    S.store(To, Value::symbol(World.make({.Kind = Term::Derived,
                                          .Origin = Init,
                                          .Operands = {contentOf(From, S)},
                                          .Pieces = {textOf(Init, S)}})));
  } else if (Init->isLValue() || isa<StringLiteral>(Init->IgnoreParens())) {
    noteRead(placeOf(Init, S), S);
    S.copy(placeOf(Init, S), To);
  } else {
    S.move(placeOf(Init, S), To);
  }
}

void Interpreter::initializeMember(const CXXCtorInitializer *Member, State &S) {
  const Expr *Init = Member->getInit();
  if (const FieldDecl *Field = Member->getAnyMember())
    initialize(World.field(Current.This, Field), Field->getType(), Init, S);
  S.endStatement();
}

void Interpreter::assign(const Place *To, Value V, QualType Type, State &S) {
  auto HoldsKey = [&](const Place *Part) { return S.Cells.lookup(Part).IsKey; };
  if (To->Kind == Place::Element
          ? Type->isVoidPointerType()
          : To->Kind == Place::Field &&
                llvm::any_of(To->Parent->Parts, HoldsKey))
    V.IsPinned = true;
  if (isa_and_nonnull<ParmVarDecl>(To->Decl))
    V.Argument = V.Argument ? V.Argument : V.Source;
  else if (To->Kind == Place::Variable && !V.IsPinned)
    V.Argument = nullptr;
  V.LoopDepth = loopDepth(S);
  if (V.Sym && V.Sym->IsCapability && To->Decl)
    Holders.insert(To->Decl);
  S.store(To, V);
}

/// In `add(KEY, value)` or `{KEY, value}` the value is supplied right there,
/// wherever it is stored in the end.
void Interpreter::pinBesideKey(Exprs Siblings, State &S) {
  auto IsKey = [&](const Expr *E) {
    Value V = valueOf(E, S);
    return E->isGLValue() && V.Target ? S.Cells.lookup(V.Target).IsKey
                                      : V.IsKey;
  };
  if (Siblings.size() < 2 || llvm::count_if(Siblings, IsKey) != 1)
    return;
  for (const Expr *E : Siblings) {
    while (const Expr *Inner = transparentOperand(E))
      E = Inner;
    S.Running.Values[E].IsPinned = true;
  }
}

Value Interpreter::evaluateList(const InitListExpr *List, State &S) {
  QualType Type = List->getType();
  llvm::SmallVector<const Expr *> Inits(List->inits());
  if (llvm::is_contained(Inits, nullptr))
    return World.unknown(List);
  if (List->isGLValue() || !isAggregate(Type)) {
    if (Type->isVoidType() || Type->isDependentType())
      return evaluateHole(List, S);
    return Inits.empty() ? Value::number(0) : valueOf(Inits[0], S);
  }
  const Place *Object = newTemporary(List, Value::number(0), S);
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (Inits.size() == 1 &&
      (List->isStringLiteralInit() || standardClassName(Type) == "array" ||
       AST.hasSameUnqualifiedType(Inits[0]->getType(), Type))) {
    initialize(Object, Type, Inits[0], S);
  } else if (!Record) {
    for (auto [Index, Init] : llvm::enumerate(Inits))
      initialize(World.element(Object, Index), Init->getType(), Init, S);
  } else if (Record->isUnion() || Inits.size() != Record->getNumFields()) {
    S.store(Object, exposeArguments(operandsOf(List), S));
  } else {
    pinBesideKey(Inits, S);
    for (auto [Member, Init] : llvm::zip(Record->fields(), Inits))
      initialize(World.field(Object, Member), Member->getType(), Init, S);
  }
  return Value::pointer(Object);
}

Value Interpreter::evaluateThis(const State &S) {
  if (!Current.This)
    return World.unknown();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Current.Where->Function);
  if (!Method || !Method->getParent()->isLambda())
    return Value::pointer(Current.This);
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Captures;
  FieldDecl *CapturedThis = nullptr;
  Method->getParent()->getCaptureFields(Captures, CapturedThis);
  if (!CapturedThis)
    return World.unknown();
  const Place *Capture = World.field(Current.This, CapturedThis);
  return CapturedThis->getType()->isPointerType() ? S.load(Capture)
                                                  : Value::pointer(Capture);
}

Value Interpreter::evaluateLambda(const LambdaExpr *Lambda, State &S) {
  const Place *Closure = newTemporary(Lambda, Value(), S);
  for (auto [Capture, Init] :
       llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
    if (Init)
      initialize(World.field(Closure, Capture), Capture->getType(), Init, S);
  return Value::pointer(Closure);
}

Value Interpreter::evaluateNew(const CXXNewExpr *New, State &S) {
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

} // namespace cudalint::jit
