// Creates and finds objects, and tracks which expression supplied a value.
#include "analysis/symbolic/Evaluate.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::symbolic {

/// Looks through the expressions that the CFG may leave out.
static const Expr *skipTransparent(const Expr *E) {
  const Expr *Inner = E->IgnoreParens();
  if (const auto *Full = dyn_cast<FullExpr>(E))
    Inner = Full->getSubExpr();
  else if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(E))
    Inner = Opaque->getSourceExpr();
  else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    Inner = Default->getExpr();
  return Inner && Inner != E ? skipTransparent(Inner) : E;
}

Value valueOf(const Expr *E, State &S) {
  E = skipTransparent(E);
  if (auto Known = S.Running.Values.find(E); Known != S.Running.Values.end())
    return Known->second;
  std::optional<int64_t> Constant =
      E->isPRValue() ? constantOf(E, S.ast()) : std::nullopt;
  bind(E, Constant ? Value::number(*Constant) : S.unknown(E), S);
  return S.Running.Values[E];
}

Value read(const Expr *E, State &S) {
  Value V = valueOf(E, S);
  QualType Type = E->getType();
  if (V.Kind == Value::Function || (E->isPRValue() && !Type->isArrayType()))
    return V;
  const Place *From = S.pointee(V);
  if (isAggregate(Type)) {
    V.Kind = Value::Pointer;
    V.Sym = nullptr;
    V.Target = Type->isArrayType() ? From->element(0) : From;
    return V;
  }
  S.Run->notify(&Tracker::onRead, From, S);
  Value Loaded = S.load(From);
  if (!Loaded.IsPinned) {
    Loaded.Source = V.IsPinned ? V.Source : E;
    Loaded.IsPinned = V.IsPinned;
  }
  return Loaded;
}

const Place *objectOf(const Expr *E, State &S) {
  if (E->isPRValue() && isPointerLike(E->getType()))
    return newTemporary(E, valueOf(E, S), S);
  return E->getType()->isPointerType() ? pointeeOf(E, S) : placeOf(E, S);
}

const Term *contentOf(const Value &V, const State &S) {
  if (!V.Target)
    return S.termOf(V);
  // An element with a value of its own is an object, such as a string.
  return S.termIn(S.Cells.lookup(V.Target).Sym ? V.Target : V.buffer());
}

void bind(const Expr *E, Value V, State &S) {
  if (!V.IsPinned)
    V.Source = E;
  S.Run->notify(&Tracker::onBind, E, V, S);
  S.Running.Values[E] = V;
}

void pin(const Expr *E, State &S) {
  S.Running.Values[skipTransparent(E)].IsPinned = true;
}

const Place *newTemporary(const Expr *E, const Value &Content, State &S) {
  const Place *Temporary = S.World->temporary(E, S.frame().Where);
  S.store(Temporary, Content);
  return Temporary;
}

Value resultOf(const Expr *E, const Value &V, State &S) {
  bool NeedsPlace = E->isGLValue() || isAggregate(E->getType());
  return NeedsPlace ? Value::pointer(newTemporary(E, V, S)) : V;
}

Value temporaryFrom(const Expr *E, QualType Type, const Expr *Init, State &S) {
  const Place *Temporary = newTemporary(E, Value(), S);
  initialize(Temporary, Type, Init, S);
  return Value::pointer(Temporary);
}

Value allocate(const Expr *Maker, const Value &Length, const Value &Content,
               State &S) {
  const Place *Block = S.World->heap(Maker, S.frame().Where);
  S.store(Block, Content);
  S.setLength(Block, Length);
  return Value::pointer(Block->element(0));
}

bool isFollowedRange(const Place *First, int64_t Count, State &S) {
  auto IsFollowed = [&](const Place *Element) {
    Value V = S.load(Element);
    return V.IsPinned || V.Target || !Element->Parts.empty();
  };
  if (Count > MaxPlainLength &&
      llvm::none_of(S.storedElements(First->buffer()), IsFollowed))
    return false;
  if (Count > MaxTrackedLength) {
    S.Run->dependOn(S.Run->leaveGap(Limit::Length));
    return false;
  }
  S.Run->spend(std::max<int64_t>(Count, 0));
  return true;
}

const Place *placeOfMember(const Place *Object, const ValueDecl *Member,
                           State &S) {
  if (const auto *Static = dyn_cast<VarDecl>(Member))
    return placeOfDecl(Static, S);
  const Place *Field = Object->field(Member);
  return Member->getType()->isReferenceType() ? S.pointee(S.load(Field))
                                              : Field;
}

/// Whether a global still holds what its initialiser gave it. Flags, counters
/// and lazily set pointers differ from call to call; tables that nothing else
/// assigns to do not.
static bool keepsInitialValue(const VarDecl *Global, const State &S) {
  const CrossReferences &References = S.Run->Code.References;
  QualType Type = Global->getType();
  if (Type.isConstant(S.ast()) ||
      S.ast().getBaseElementType(Type).isConstQualified() ||
      Type->isReferenceType())
    return true;
  if (Type->isArrayType() || isContainer(Type))
    return !References.isWrittenElsewhere(Global, S.frame().Where->Function);
  if (References.isWrittenElsewhere(Global, nullptr))
    return false;
  if (S.Run->ask(&Tracker::isFixed, Type))
    return true;
  return (Type->isPointerType() ||
          (Type->isIntegerType() && Global->isStaticLocal())) &&
         !constantOf(Global->getAnyInitializer(), S.ast());
}

/// Whether a global is an object of the user's that no other function changes
/// by its name.
static bool isSettledObject(const VarDecl *Global, const State &S) {
  const auto *Class = Global->getType()->getAsRecordDecl();
  return Class && S.Run->Code.P.isUserCode(Class->getLocation()) &&
         !S.Run->Code.References.isWrittenElsewhere(Global,
                                                    S.frame().Where->Function);
}

/// Forgets all of a settled object that no tracker follows. Others may still
/// reach it through a reference, to set its flags and fill its gaps.
static void keepOnlyTracked(const Place *Part, State &S) {
  for (const Place *Inner : Part->Parts)
    keepOnlyTracked(Inner, S);
  S.Run->scan(1);
  Value V = S.Cells.lookup(Part);
  if (V.Marked || (V.IsPinned && V.asNumber() != 0) ||
      (V.Sym && (V.Sym->Cause || V.Sym->has(~(FromCaller | FromGlobal)))))
    return;
  if (Part->Parent)
    S.Cells.erase(Part);
  else
    S.Cells.set(Part, Value::symbol(Part->Initial));
}

static const Place *placeOfGlobal(const VarDecl *Global, State &S) {
  const Place *Own = S.World->variable(Global, nullptr);
  const Expr *Init = Global->getAnyInitializer();
  if (Init && !Global->isStaticLocal() && !S.Cells.contains(Own) &&
      S.Run->Code.P.isUserCode(Global->getLocation())) {
    S.Cells.set(Own, Value::symbol(Own->Initial));
    if (keepsInitialValue(Global, S)) {
      initializeAlone(Own, Global, Init, S);
    } else if (isSettledObject(Global, S)) {
      llvm::SaveAndRestore Turn(S.Run->IsOutOfTurn, true);
      initializeAlone(Own, Global, Init, S);
      keepOnlyTracked(Own, S);
    }
  }
  return Own;
}

/// The running lambda's class, or null.
static const CXXRecordDecl *closureOf(const Frame &Running) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Running.Where->Function);
  return Method && Running.This && Method->getParent()->isLambda()
             ? Method->getParent()
             : nullptr;
}

/// The field in which the running lambda keeps a variable, or `this` for null.
static const FieldDecl *captureOf(const ValueDecl *Decl, const State &S) {
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Captures;
  FieldDecl *CapturedThis = nullptr;
  if (const CXXRecordDecl *Closure = closureOf(S.frame()))
    Closure->getCaptureFields(Captures, CapturedThis);
  return Decl ? Captures.lookup(Decl) : CapturedThis;
}

Value thisPointer(const State &S) {
  const Place *This = S.frame().This;
  if (const FieldDecl *Capture = captureOf(nullptr, S))
    return Capture->getType()->isPointerType()
               ? S.load(This->field(Capture))
               : Value::pointer(This->field(Capture));
  return This && !closureOf(S.frame()) ? Value::pointer(This) : S.unknown();
}

const Place *placeOfDecl(const ValueDecl *Decl, State &S) {
  if (const FieldDecl *Capture = captureOf(Decl, S))
    return placeOfMember(S.frame().This, Capture, S);
  if (const auto *Binding = dyn_cast<BindingDecl>(Decl)) {
    if (const VarDecl *Holder = Binding->getHoldingVar())
      return placeOfDecl(Holder, S);
    const auto *Member = dyn_cast_or_null<MemberExpr>(Binding->getBinding());
    if (!Member)
      return S.pointee(S.unknown());
    return placeOfMember(placeOfDecl(Binding->getDecomposedDecl(), S),
                         Member->getMemberDecl(), S);
  }
  const auto *Variable = dyn_cast<VarDecl>(Decl);
  const Place *Own = Variable && Variable->hasGlobalStorage()
                         ? placeOfGlobal(Variable, S)
                         : S.World->variable(Decl, S.frame().Where);
  return Decl->getType()->isReferenceType() ? S.pointee(S.load(Own)) : Own;
}

/// Whether \p Init is a list of bytes or a long table, which is not run. It may
/// have millions of elements, and seldom does one matter.
static bool skipsData(const ValueDecl *Decl, const Expr *Init, State &S) {
  constexpr unsigned LongestTable = 128;
  const auto *List = dyn_cast<InitListExpr>(Init->IgnoreImplicit());
  if (!List || !List->getType()->isArrayType() || List->isStringLiteralInit())
    return false;
  if (List->getType()->getBaseElementTypeUnsafe()->isCharType())
    return true;
  Decl = cast<ValueDecl>(Decl->getCanonicalDecl());
  if (List->getNumInits() <= LongestTable || S.Run->Code.Needed.contains(Decl))
    return false;
  S.Run->leaveGap(Limit::Length, Decl);
  return true;
}

void initializeAlone(const Place *To, const ValueDecl *Decl, const Expr *Init,
                     State &S) {
  const Body *Code =
      skipsData(Decl, Init, S) ? nullptr : S.Run->Code.bodyOf(Decl, Init);
  if (!Code)
    return;
  State Start = S;
  Start.Running = Activation();
  Frame Own{S.World->context(nullptr, Init, nullptr), Code, To->Parent};
  States Ends = S.Run->run(Own, std::move(Start)).Normal;
  if (Ends.empty())
    return;
  for (State &End : Ends)
    initialize(To, Decl->getType(), Init, End);
  for (const State &End : llvm::drop_begin(Ends))
    Ends.front().join(End);
  Ends.front().Running = std::move(S.Running);
  S = std::move(Ends.front());
}

void initializeMembers(const Place *Object, const CXXRecordDecl *Class,
                       State &S) {
  for (const FieldDecl *Member : Class->fields())
    if (const Expr *Init = Member->getInClassInitializer())
      initializeAlone(Object->field(Member), Member, Init, S);
    else if (isContainer(Member->getType()))
      S.setLength(Object->field(Member), Value::number(0));
}

void declare(const VarDecl *Variable, State &S) {
  if (Variable->hasExternalStorage())
    return;
  bool IsStatic = Variable->hasGlobalStorage();
  const Place *Own =
      S.World->variable(Variable, IsStatic ? nullptr : S.frame().Where);
  const Expr *Init = Variable->getInit();
  if (IsStatic && (S.Cells.contains(Own) || !Init))
    return;
  bool MayHaveChanged = IsStatic && !keepsInitialValue(Variable, S);
  if (MayHaveChanged ? !isSettledObject(Variable, S)
                     : IsStatic && skipsData(Variable, Init, S))
    return;
  if (Init)
    initialize(Own, Variable->getType(), Init, S);
  else if (Variable->isInvalidDecl() || Variable->isExceptionVariable() ||
           Variable->getType()->isDependentType())
    S.store(Own, S.unknown());
  else
    S.store(Own, Value());
  if (MayHaveChanged)
    keepOnlyTracked(Own, S);
  if (!IsStatic)
    destroyAtExit(Own, S);
}

static void assign(const Place *To, Value V, QualType Type, State &S) {
  S.Run->notify(&Tracker::onAssign, To, V, Type, S);
  if (isa_and_nonnull<ParmVarDecl>(To->Decl))
    V.Argument = V.Argument ? V.Argument : V.Source;
  else if (To->Kind == Place::Variable && !V.IsPinned)
    V.Argument = nullptr;
  V.LoopDepth = S.loopDepth();
  S.store(To, V);
}

void initialize(const Place *To, QualType Type, const Expr *Init, State &S) {
  // Arguments in parentheses have no type if the constructor is unknown.
  if (isa<ParenListExpr>(Init) || Type->isReferenceType()) {
    S.store(To, valueOf(Init, S));
  } else if (!isAggregate(Type)) {
    assign(To, read(Init, S), Type, S);
  } else if (!isAggregate(Init->getType())) {
    // A conversion that the parser lost, or that a library function makes.
    Value From = read(Init, S);
    escape(From, S);
    S.store(To, S.symbol({.Kind = Term::Derived,
                          .Origin = Init,
                          .Operands = {contentOf(From, S)},
                          .Pieces = {textOf(Init, S)}}));
  } else if (Init->isLValue() || isa<StringLiteral>(Init->IgnoreParens())) {
    S.Run->notify(&Tracker::onRead, placeOf(Init, S), S);
    S.copy(placeOf(Init, S), To);
  } else {
    S.move(placeOf(Init, S), To);
  }
}

} // namespace cudalint::symbolic
