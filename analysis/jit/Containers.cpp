// Standard containers, as a length and a row of elements. A map is a row of
// pairs in the order of insertion. A string has a term for its text instead.
// An operation that is not known here makes the contents unknown.
#include "analysis/jit/Interpreter.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudalint::jit {

static bool isMap(QualType Type) {
  StringRef Name = standardClassName(Type);
  return Name == "map" || Name == "unordered_map";
}

bool Interpreter::isContainer(QualType Type) {
  StringRef Name = standardClassName(Type);
  if (Name.empty())
    return nameOf(Type->getAsCXXRecordDecl()).starts_with("SmallVector");
  return Name == "vector" || Name == "array" || Name == "list" ||
         Name == "initializer_list" || isString(Type) || isMap(Type);
}

static QualType containerType(const Expr *Object) {
  QualType Type = Object->getType();
  return Type->isPointerType() ? Type->getPointeeType() : Type;
}

/// The first template argument: the element, or the key of a map.
static QualType elementType(QualType Container) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Container->getAsCXXRecordDecl());
  if (!Instance ||
      Instance->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return {};
  return Instance->getTemplateArgs()[0].getAsType();
}

static bool holdsOptions(QualType Container) {
  QualType Element = elementType(Container);
  return !Element.isNull() &&
         (isKeyType(Element) || Element->isVoidPointerType());
}

bool Interpreter::isOptionSpan(QualType Type) {
  return standardClassName(Type) == "span" && holdsOptions(Type);
}

/// A span has a length, and the pointer to its elements in this field.
static constexpr llvm::StringLiteral SpanStart = "data";

bool Interpreter::makeSpan(const Place *Span, Exprs Arguments, State &S) {
  Value First, Length;
  if (Arguments.size() == 1 && (Arguments[0]->getType()->isArrayType() ||
                                isContainer(Arguments[0]->getType()))) {
    const Place *Viewed = placeOf(Arguments[0], S);
    First = Value::pointer(World.element(Viewed, 0));
    Length = S.lengthOf(Viewed);
  } else if (Arguments.size() == 2 &&
             Arguments[1]->getType()->isIntegerType()) {
    First = read(Arguments[0], S);
    Length = read(Arguments[1], S);
  } else {
    return false;
  }
  S.store(World.field(Span, AST.Idents.get(SpanStart)), First);
  S.setLength(Span, Length);
  return true;
}

bool Interpreter::accessSpan(const CallSyntax &Call, State &S) {
  const Place *Span = objectOf(Call.Object, S);
  Value First = S.load(World.field(Span, AST.Idents.get(SpanStart)));
  StringRef Name = nameOf(Call.Function);
  Value Result;
  if (Name == "data")
    Result = First;
  else if (Name == "size")
    Result = S.lengthOf(Span);
  else if (Name == "empty")
    Result = negate(S.lengthOf(Span));
  else if (Call.Function->getOverloadedOperator() == OO_Subscript)
    Result = Value::pointer(World.offset(
        World.pointee(First), read(Call.Arguments[0], S).asNumber()));
  if (Result.Kind == Value::Unset)
    return false;
  bind(Call.Whole, Result, S);
  return true;
}

const Place *Interpreter::append(const Place *Container, State &S) {
  Value Length = S.lengthOf(Container);
  S.setLength(Container, compute(BO_Add, Length, Value::number(1)));
  return World.element(Container, Length.asNumber().value_or(Place::AnyIndex));
}

/// A push_back whose argument has a hole still appends just one element.
bool Interpreter::appendUnresolved(const CallSyntax &Call, State &S) {
  const auto *Member = dyn_cast<UnresolvedMemberExpr>(Call.Callee);
  StringRef Name = spelledName(Call.Callee, AST);
  if (!Member || Member->isImplicitAccess() || Call.Arguments.size() > 1 ||
      (Name != "push_back" && Name != "emplace_back") ||
      !isContainer(containerType(Member->getBase())))
    return false;
  const Place *Container = objectOf(Member->getBase(), S);
  if (Call.Arguments.empty())
    S.store(append(Container, S), World.unknown());
  else if (!emplace(Container, containerType(Member->getBase()), Call.Arguments,
                    S))
    return false;
  bindResult(Call.Whole, World.unknown(), S);
  return true;
}

/// Appends a braced list, or what lies between two iterators.
bool Interpreter::appendRange(const Place *Container, Exprs Range, State &S) {
  const Place *First = nullptr;
  std::optional<int64_t> Count;
  if (Range.size() == 1 &&
      standardClassName(Range[0]->getType()) == "initializer_list") {
    First = World.element(placeOf(Range[0], S), 0);
    Count = S.lengthOf(First->Parent).asNumber();
  } else if (Range.size() == 2) {
    Value Begin = read(Range[0], S), End = read(Range[1], S);
    First = Begin.Target;
    if (End.Target)
      Count = compute(BO_Sub, End, Begin).asNumber();
  }
  // Text is followed as a whole.
  if (!First || !Count || *Count > MaxTrackedLength ||
      World.termOf(S.load(First->buffer()))->Kind == Term::Literal)
    return false;
  noteRead(First, S);
  for (int64_t Index = 0; Index < *Count; ++Index)
    S.copy(World.offset(First, Index), append(Container, S));
  return true;
}

void Interpreter::insertSomewhere(const Place *Container, const Value &Element,
                                  State &S) {
  S.store(World.element(Container, Place::AnyIndex), Element);
  S.setLength(Container, World.unknown());
}

static bool isText(QualType Type) {
  return !Type.isNull() &&
         (isString(Type) ||
          (Type->isPointerType() && Type->getPointeeType()->isCharType()));
}

/// The known elements from \p First on, and one that stands for the others.
static llvm::SmallVector<Value> elementsFrom(const Place *First,
                                             const State &S) {
  llvm::SmallVector<Value> Elements{S.load(First)};
  for (const Place *Part : First->buffer()->Parts)
    if (Part->Kind == Place::Element && Part->Index > First->Index &&
        S.Cells.contains(Part))
      Elements.push_back(S.load(Part));
  return Elements;
}

/// A list of texts keeps them all, wherever more are inserted.
bool Interpreter::insertFlags(const CallSyntax &Call, State &S) {
  if (!Overview.compiles() || !isText(elementType(containerType(Call.Object))))
    return false;
  const Expr *Source = Call.Arguments[1];
  Value From = read(Source, S);
  noteReachable(From, S);
  llvm::SmallVector<Value> Added;
  if (isText(Source->getType()))
    Added = {isString(Source->getType()) ? S.load(World.pointee(From)) : From};
  else if (standardClassName(Source->getType()) == "initializer_list")
    Added = elementsFrom(World.element(World.pointee(From), 0), S);
  else
    Added = elementsFrom(World.pointee(From), S);
  for (const Value &Element : Added)
    insertSomewhere(objectOf(Call.Object, S), Element, S);
  return true;
}

/// std::transform() of strings to their c_str().
bool Interpreter::collectStrings(const CallSyntax &Call, State &S) {
  Exprs Arguments = Call.Arguments;
  if (nameOf(Call.Function) != "transform" || Arguments.size() != 4)
    return false;
  const auto *Lambda =
      dyn_cast<LambdaExpr>(Arguments[3]->IgnoreUnlessSpelledInSource());
  const auto *Return = dyn_cast_or_null<ReturnStmt>(
      Lambda ? Lambda->getCompoundStmtBody()->body_front() : nullptr);
  if (!Return || !Return->getRetValue() || Lambda->capture_size() > 0 ||
      !isOneOf(calledName(Return->getRetValue()->IgnoreParenCasts()),
               {"c_str", "data"}))
    return false;
  const auto *Inserter =
      dyn_cast<CallExpr>(Arguments[2]->IgnoreUnlessSpelledInSource());
  const Place *To = calledName(Inserter) == "back_inserter"
                        ? placeOf(Inserter->getArg(0), S)
                        : World.pointee(read(Arguments[2], S))->buffer();
  Value From = read(Arguments[0], S);
  noteReachable(From, S);
  for (const Value &Element : elementsFrom(World.pointee(From), S))
    insertSomewhere(To, Element, S);
  bindResult(Call.Whole, World.unknown(Call.Whole), S);
  return true;
}

/// Whatever replaces the container's contents drops its tail with them.
static void forgetTail(const Place *Container, State &S) {
  const Place *Tail = S.World->attribute(Container, Place::Tail);
  if (S.Cells.contains(Tail))
    S.store(Tail, Value::number(0));
}

llvm::SmallVector<Value> Interpreter::tailOf(const Place *Container,
                                             const State &S) {
  // An element that has been set by its index may be any of the last.
  if (llvm::any_of(Container->Parts, [&](const Place *Part) {
        return Part->Kind == Place::Element && S.Cells.contains(Part);
      }))
    return {};
  const Place *Tail = World.attribute(Container, Place::Tail);
  llvm::SmallVector<Value> Elements;
  for (int64_t Index = 0; Index < S.lengthOf(Tail).asNumber().value_or(0);
       ++Index)
    Elements.push_back(S.load(World.element(Tail, Index)));
  return Elements;
}

bool Interpreter::pushBack(const Place *Container, const CallSyntax &Call,
                           State &S) {
  QualType Type = containerType(Call.Object);
  if (S.lengthOf(Container).asNumber() || !holdsOptions(Type))
    return emplace(Container, Type, Call.Arguments, S);
  llvm::SmallVector<Value> Earlier = tailOf(Container, S);
  if (!emplace(Container, Type, Call.Arguments, S))
    return false;
  const Place *Tail = World.attribute(Container, Place::Tail);
  S.store(Tail, Value::number(0));
  for (const Value &Element : Earlier)
    S.store(append(Tail, S), Element);
  return emplace(Tail, Type, Call.Arguments, S);
}

void Interpreter::resize(const Place *Container, const Value &Length,
                         const Value &Filler, State &S) {
  std::optional<int64_t> Old = S.lengthOf(Container).asNumber();
  std::optional<int64_t> New = Length.asNumber();
  forgetTail(Container, S);
  if (Old == 0)
    S.store(Container,
            Filler.asNumber() == 0 ? Value::number(0) : World.unknown());
  else if (const Term *Text = S.load(Container).Sym; Text && !Old)
    // It may have lost its end, or gained a terminator.
    S.Cells[Container] = Value::symbol(World.make(
        {.Kind = Term::Stored, .Operands = {Text}, .Holds = Text->Holds}));
  if (Old && New && *New <= MaxTrackedLength)
    for (int64_t Index = *Old; Index < *New; ++Index)
      S.store(World.element(Container, Index), Filler);
  S.setLength(Container, Length);
}

/// Does what a constructor, assign() or `=` does with these arguments.
bool Interpreter::fillContainer(const Place *Container, QualType Type,
                                Exprs Arguments, State &S) {
  if (Arguments.size() == 1 &&
      AST.hasSameUnqualifiedType(Arguments[0]->getType(), Type)) {
    initialize(Container, Type, Arguments[0], S);
    return true;
  }
  bool HasLength =
      !Arguments.empty() && Arguments[0]->getType()->isIntegerType();
  if (isString(Type) && !Arguments.empty() && !HasLength)
    return false;
  S.store(Container, Value::number(0));
  if (!HasLength)
    return Arguments.empty() || appendRange(Container, Arguments, S);
  Value Filler = Value::number(0);
  if (Arguments.size() > 1)
    Filler = isAggregate(Arguments[1]->getType()) ? World.unknown()
                                                  : read(Arguments[1], S);
  else if (QualType Element = elementType(Type);
           Element.isNull() || isAggregate(Element))
    Filler = World.unknown();
  resize(Container, read(Arguments[0], S), Filler, S);
  return true;
}

/// The pair with a key, which is added if it is missing. Null if unknown.
const Place *Interpreter::findInMap(const Place *Map, const Value &Key,
                                    State &S) {
  std::optional<int64_t> Length = S.lengthOf(Map).asNumber();
  if (!Length || Key.Kind != Value::Number)
    return nullptr;
  const IdentifierInfo &First = AST.Idents.get("first");
  for (int64_t Index = 0; Index < *Length; ++Index) {
    const Place *Pair = World.element(Map, Index);
    if (S.load(World.field(Pair, First)).isSameAs(Key))
      return Pair;
  }
  const Place *Pair = append(Map, S);
  S.store(Pair, Value::number(0));
  S.store(World.field(Pair, First), Key);
  return Pair;
}

bool Interpreter::insertInMap(const Place *Map, const CallSyntax &Call,
                              State &S) {
  StringRef Name = nameOf(Call.Function);
  bool Overwrites = Name == "insert_or_assign";
  Exprs Arguments = Call.Arguments;
  Value Key, Item;
  if (Arguments.size() == 2 && (Overwrites || Name.ends_with("emplace"))) {
    Key = read(Arguments[0], S);
    Item = read(Arguments[1], S);
  } else if (Name == "insert" && Arguments.size() == 1 &&
             standardClassName(Arguments[0]->getType()) == "pair") {
    const Place *Given = placeOf(Arguments[0], S);
    Key = S.load(tuplePart(Given, Arguments[0]->getType(), 0));
    Item = S.load(tuplePart(Given, Arguments[0]->getType(), 1));
  }
  std::optional<int64_t> Before = S.lengthOf(Map).asNumber();
  const Place *Pair = findInMap(Map, Key, S);
  if (!Pair)
    return false;
  if (Overwrites || S.lengthOf(Map).asNumber() != Before)
    S.store(World.field(Pair, AST.Idents.get("second")), Item);
  bindResult(Call.Whole, World.unknown(), S);
  return true;
}

bool Interpreter::accessContainer(const CallSyntax &Call, const Expr *Object,
                                  State &S) {
  const Place *Container = objectOf(Object, S);
  QualType Type = containerType(Object);
  StringRef Name = nameOf(Call.Function);
  std::optional<int64_t> Fixed = fixedLength(Type);
  Value Length = Fixed ? Value::number(*Fixed) : S.lengthOf(Container);
  const Place *First = World.element(Container, 0);
  Value Result;
  if (Name == "size" || Name == "ssize" || Name == "length") {
    Result = Length.Kind == Value::Unset ? World.unknown() : Length;
  } else if (Name == "empty") {
    Result = negate(Length);
  } else if (Name == "data" || Name == "c_str" || Name == "begin" ||
             Name == "cbegin" || Name == "front") {
    Result = Value::pointer(First);
  } else if (Name == "end" || Name == "cend" || Name == "back") {
    Value Index = compute(BO_Sub, Length, Value::number(Name == "back"));
    Result = Value::pointer(World.offset(First, Index.asNumber()));
  } else if (Name == "reserve" || Name == "shrink_to_fit" ||
             Name == "capacity") {
    Result = World.unknown(Call.Whole);
  } else if ((Name == "at" ||
              Call.Function->getOverloadedOperator() == OO_Subscript) &&
             Call.Arguments.size() == 1) {
    Value Index = read(Call.Arguments[0], S);
    if (!isMap(Type))
      Result = Value::pointer(World.offset(First, Index.asNumber()));
    else if (const Place *Pair = findInMap(Container, Index, S))
      Result = Value::pointer(World.field(Pair, AST.Idents.get("second")));
    else
      return false;
  } else {
    return false;
  }
  bind(Call.Whole, Result, S);
  return true;
}

bool Interpreter::emplace(const Place *Container, QualType Type,
                          Exprs Arguments, State &S) {
  QualType Element = elementType(Type);
  if (Element.isNull() || isString(Type))
    return false;
  if (Arguments.size() == 1 &&
      (!isAggregate(Element) || isString(Element) ||
       AST.hasSameUnqualifiedType(Arguments[0]->getType(), Element))) {
    // The conversion to the element's type is the library's, so it is not in
    // the tree.
    const Place *Added = append(Container, S);
    initialize(Added, Element, Arguments[0], S);
    QualType Given = Arguments[0]->getType();
    if (auto Cell = S.Cells.find(Added);
        Cell != S.Cells.end() && Cell->second.Original.isNull() &&
        Given->isPointerType() && !Given->isVoidPointerType())
      Cell->second.Original = Given;
    return true;
  }
  if (Arguments.size() != 2 || standardClassName(Element) != "pair")
    return false;
  makeTuple(append(Container, S), Element, Arguments, S);
  return true;
}

bool Interpreter::changeContainer(const CallSyntax &Call, State &S) {
  const Place *Container = objectOf(Call.Object, S);
  QualType Type = containerType(Call.Object);
  StringRef Name = nameOf(Call.Function);
  Exprs Arguments = Call.Arguments;
  Value Result = Value::pointer(Container);
  if (Name == "push_back" || Name == "emplace_back") {
    if (!pushBack(Container, Call, S))
      return false;
    Value Last = compute(BO_Sub, S.lengthOf(Container), Value::number(1));
    Result = Value::pointer(
        World.element(Container, Last.asNumber().value_or(Place::AnyIndex)));
  } else if (Name == "pop_back" && !isString(Type)) {
    forgetTail(Container, S);
    S.setLength(Container,
                compute(BO_Sub, S.lengthOf(Container), Value::number(1)));
  } else if (Name == "resize" && !Arguments.empty()) {
    resize(Container, read(Arguments[0], S),
           Arguments.size() > 1 ? read(Arguments[1], S) : Value::number(0), S);
  } else if (Name == "fill" && Arguments.size() == 1) {
    S.store(Container, read(Arguments[0], S).asNumber() == 0 ? Value::number(0)
                                                             : World.unknown());
  } else if (Name == "clear" || Name == "assign" ||
             Call.Function->getOverloadedOperator() == OO_Equal) {
    if (!fillContainer(Container, Type, Arguments, S))
      return false;
  } else if (isMap(Type)) {
    return insertInMap(Container, Call, S);
  } else if (Name == "insert" && Arguments.size() > 1 && !isString(Type)) {
    std::optional<int64_t> Length = S.lengthOf(Container).asNumber();
    bool IsAtEnd = Length && read(Arguments[0], S).Target ==
                                 World.element(Container, *Length);
    if (!(IsAtEnd && appendRange(Container, Arguments.drop_front(), S)) &&
        !insertFlags(Call, S))
      return false;
    Result = World.unknown();
  } else {
    return false;
  }
  bind(Call.Whole, Result, S);
  return true;
}

} // namespace cudalint::jit
