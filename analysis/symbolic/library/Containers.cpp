// Standard containers, as a length and a row of elements. A map is a row of
// pairs in the order of insertion. A string has a term for its text instead.
// An operation that is not known here makes the contents unknown.
#include "analysis/symbolic/library/Library.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace cudalint::symbolic {

/// The element, or the key of a map.
static QualType elementType(QualType Container) {
  return firstTypeArgument(Container->getAsCXXRecordDecl());
}

/// A span has a length, and the pointer to its elements in this field.
static constexpr llvm::StringLiteral SpanStart = "data";

static bool makeSpan(const Place *Span, Exprs From, State &S) {
  if (From.size() == 2 && From[1]->getType()->isIntegerType()) {
    S.store(Span->field(SpanStart), read(From[0], S));
    S.setLength(Span, read(From[1], S));
    return true;
  }
  if (From.size() != 1 ||
      !(From[0]->getType()->isArrayType() || isContainer(From[0]->getType())))
    return false;
  const Place *Viewed = placeOf(From[0], S);
  S.store(Span->field(SpanStart), Value::pointer(Viewed->element(0)));
  S.setLength(Span, S.lengthOf(Viewed));
  return true;
}

Modelled accessSpan(const CallSyntax &Call, State &S) {
  const Place *Span = objectOf(Call.Object, S);
  Value First = S.load(Span->field(SpanStart));
  StringRef Name = nameOf(Call.Function);
  if (Name == "data")
    return First;
  if (Name == "size")
    return S.lengthOf(Span);
  if (Name == "empty")
    return negate(S.lengthOf(Span), S);
  if (Call.Function->getOverloadedOperator() != OO_Subscript)
    return std::nullopt;
  return Value::pointer(S.pointee(First)->offset(read(Call.Arguments[0], S)));
}

static const Place *append(const Place *Container, State &S) {
  Value Length = S.lengthOf(Container);
  S.setLength(Container, compute(BO_Add, Length, Value::number(1), S));
  return Container->element(0)->offset(Length);
}

static bool emplace(const Place *Container, QualType Type, Exprs Arguments,
                    State &S) {
  QualType Element = elementType(Type);
  if (Element.isNull() || isString(Type))
    return false;
  if (Arguments.size() == 1 &&
      (!isAggregate(Element) || isString(Element) ||
       S.ast().hasSameUnqualifiedType(Arguments[0]->getType(), Element))) {
    // The conversion to the element's type is the library's, so it is not in
    // the tree.
    const Place *Added = append(Container, S);
    initialize(Added, Element, Arguments[0], S);
    QualType Given = Arguments[0]->getType();
    if (const Value *Cell = S.Cells.find(Added);
        Cell && Cell->Original.isNull() && Given->isPointerType() &&
        !Given->isVoidPointerType()) {
      Value Converted = *Cell;
      Converted.Original = Given;
      S.Cells.set(Added, Converted);
    }
    return true;
  }
  if (Arguments.size() != 2 || standardClassName(Element) != "pair")
    return false;
  makeTuple(append(Container, S), Element, Arguments, S);
  return true;
}

/// A push_back whose argument has a hole still appends just one element.
Modelled appendUnresolved(const CallSyntax &Call, State &S) {
  const auto *Member = dyn_cast<UnresolvedMemberExpr>(Call.Callee);
  if (!Member || Member->isImplicitAccess() || Call.Arguments.size() > 1 ||
      !isOneOf(spelledName(Member, S.ast()), {"push_back", "emplace_back"}) ||
      !isContainer(objectType(Member->getBase())))
    return std::nullopt;
  const Place *List = objectOf(Member->getBase(), S);
  if (Call.Arguments.empty())
    S.store(append(List, S), S.unknown());
  else if (!emplace(List, objectType(Member->getBase()), Call.Arguments, S))
    return std::nullopt;
  return resultOf(Call.Whole, S.unknown(), S);
}

/// Appends a braced list, or what lies between two iterators.
static bool appendRange(const Place *Container, Exprs Range, State &S) {
  const Place *First = nullptr;
  std::optional<int64_t> Count;
  if (Range.size() == 1 &&
      standardClassName(Range[0]->getType()) == "initializer_list") {
    First = placeOf(Range[0], S)->element(0);
    Count = S.lengthOf(First->Parent).asNumber();
  } else if (Range.size() == 2) {
    Value Begin = read(Range[0], S), End = read(Range[1], S);
    First = Begin.Target;
    if (End.Target)
      Count = compute(BO_Sub, End, Begin, S).asNumber();
  }
  // Text is followed as a whole.
  if (!First || !Count || !isFollowedRange(First, *Count, S) ||
      S.termIn(First->buffer())->Kind == Term::Literal)
    return false;
  S.Run->notify(&Tracker::onRead, First, S);
  for (int64_t Index = 0; Index < *Count; ++Index)
    S.copy(First->offset(Index), append(Container, S));
  return true;
}

static void insertSomewhere(const Place *Container, const Value &Element,
                            State &S) {
  S.store(Container->element(Place::AnyIndex), Element);
  S.setLength(Container, S.unknown());
}

static bool isText(QualType Type) {
  return !Type.isNull() &&
         (isString(Type) ||
          (Type->isPointerType() && Type->getPointeeType()->isCharType()));
}

static void insertAll(const Place *Container, const Place *First, State &S) {
  for (const Value &Element : llvm::map_to_vector(
           S.elementsFrom(First), [&](const Place *P) { return S.load(P); }))
    insertSomewhere(Container, Element, S);
}

/// std::transform() of strings to their c_str().
Modelled collectStrings(const CallSyntax &Call, State &S) {
  Exprs Arguments = Call.Arguments;
  if (nameOf(Call.Function) != "transform" || Arguments.size() != 4)
    return std::nullopt;
  const auto *Lambda =
      dyn_cast<LambdaExpr>(Arguments[3]->IgnoreUnlessSpelledInSource());
  const auto *Return = dyn_cast_or_null<ReturnStmt>(
      Lambda ? Lambda->getCompoundStmtBody()->body_front() : nullptr);
  if (!Return || !Return->getRetValue() || Lambda->capture_size() > 0 ||
      !isOneOf(calledName(Return->getRetValue()->IgnoreParenCasts()),
               {"c_str", "data"}))
    return std::nullopt;
  const auto *Inserter =
      dyn_cast<CallExpr>(Arguments[2]->IgnoreUnlessSpelledInSource());
  const Place *To = calledName(Inserter) == "back_inserter"
                        ? placeOf(Inserter->getArg(0), S)
                        : pointeeOf(Arguments[2], S)->buffer();
  Value From = read(Arguments[0], S);
  escape(From, S);
  insertAll(To, S.pointee(From), S);
  return resultOf(Call.Whole, S.unknown(Call.Whole), S);
}

/// Whatever replaces the container's contents drops its tail with them.
static void forgetTail(const Place *Container, State &S) {
  const Place *Tail = Container->part(Place::Tail);
  if (S.Cells.contains(Tail))
    S.store(Tail, Value::number(0));
}

SmallVector<Value> tailOf(const Place *Container, const State &S) {
  // An element that has been set by its index may be any of the last.
  if (!S.storedElements(Container).empty())
    return {};
  const Place *Tail = Container->part(Place::Tail);
  int64_t Length = S.lengthOf(Tail).asNumber().value_or(0);
  SmallVector<Value> Elements;
  S.Run->spend(Length);
  for (int64_t Index = 0; Index < Length; ++Index)
    Elements.push_back(S.load(Tail->element(Index)));
  return Elements;
}

static bool pushBack(const Place *Container, const CallSyntax &Call, State &S) {
  QualType Type = objectType(Call.Object);
  if (S.lengthOf(Container).asNumber() || !holdsKeysOrValues(Type))
    return emplace(Container, Type, Call.Arguments, S);
  SmallVector<Value> Earlier = tailOf(Container, S);
  if (!emplace(Container, Type, Call.Arguments, S))
    return false;
  const Place *Tail = Container->part(Place::Tail);
  S.store(Tail, Value::number(0));
  for (const Value &Element : Earlier)
    S.store(append(Tail, S), Element);
  return emplace(Tail, Type, Call.Arguments, S);
}

static void resize(const Place *Container, const Value &Length,
                   const Value &Filler, State &S) {
  std::optional<int64_t> Old = S.lengthOf(Container).asNumber();
  std::optional<int64_t> New = Length.asNumber();
  forgetTail(Container, S);
  if (Old == 0)
    S.store(Container, Filler.asNumber() == 0 ? Value::number(0) : S.unknown());
  else if (const Term *Text = S.load(Container).Sym; Text && !Old)
    // It may have lost its end, or gained a terminator.
    S.Cells.set(Container, S.symbol({.Kind = Term::Stored,
                                     .Operands = {Text},
                                     .Holds = Text->Holds}));
  bool IsTracked = Filler.Marked || Filler.Target;
  if (Old && New && *New <= (IsTracked ? MaxTrackedLength : MaxPlainLength))
    for (int64_t Index = *Old; Index < *New; ++Index) {
      S.Run->spend(1);
      S.store(Container->element(Index), Filler);
    }
  else if (Old && New && IsTracked)
    S.Run->dependOn(S.Run->leaveGap(Limit::Length));
  S.setLength(Container, Length);
}

bool fillContainer(const Place *Container, QualType Type, Exprs Arguments,
                   State &S) {
  if (isFollowedSpan(Type))
    return makeSpan(Container, Arguments, S);
  if (Arguments.size() == 1 &&
      S.ast().hasSameUnqualifiedType(Arguments[0]->getType(), Type)) {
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
  QualType Element =
      Arguments.size() > 1 ? Arguments[1]->getType() : elementType(Type);
  Value Filler = Element.isNull() || isAggregate(Element) ? S.unknown()
                 : Arguments.size() > 1 ? read(Arguments[1], S)
                                        : Value::number(0);
  resize(Container, read(Arguments[0], S), Filler, S);
  return true;
}

/// The pair with a key, which is added if it is missing. Null if unknown.
static const Place *findInMap(const Place *Map, const Value &Key, State &S) {
  std::optional<int64_t> Length = S.lengthOf(Map).asNumber();
  if (!Length || Key.Kind != Value::Number)
    return nullptr;
  S.Run->spend(*Length);
  for (int64_t Index = 0; Index < *Length; ++Index)
    if (S.load(Map->element(Index)->field("first")).isSameAs(Key))
      return Map->element(Index);
  const Place *Pair = append(Map, S);
  S.store(Pair, Value::number(0));
  S.store(Pair->field("first"), Key);
  return Pair;
}

/// A map of numbers, such as a cache, that is asked for keys which it may or
/// may not have. It then has a place for each key's term, and no known order.
static Modelled accessCache(const Place *Map, const CallSyntax &Call,
                            State &S) {
  SmallVector<QualType> Types = typeArgumentsOf(objectType(Call.Object));
  if (Types.size() < 2 || !Types[0]->isScalarType() ||
      !Types[1]->isArithmeticType())
    return std::nullopt;
  if (S.lengthOf(Map).asNumber())
    S.store(Map, S.unknown(Call.Whole));
  if (!Call.Whole->isGLValue())
    return S.unknown(Call.Whole);
  const Term *Key = S.termOf(read(Call.Arguments[0], S));
  return Value::pointer(
      Map->part(Place::Field, reinterpret_cast<intptr_t>(Key)));
}

static Modelled insertInMap(const Place *Map, const CallSyntax &Call,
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
    return std::nullopt;
  if (Overwrites || S.lengthOf(Map).asNumber() != Before)
    S.store(Pair->field("second"), Item);
  return resultOf(Call.Whole, S.unknown(), S);
}

static Modelled insertInList(const Place *List, const CallSyntax &Call,
                             bool FollowsTextLists, State &S) {
  Exprs Arguments = Call.Arguments;
  QualType Type = objectType(Call.Object);
  if (nameOf(Call.Function) != "insert" || Arguments.size() < 2 ||
      isString(Type))
    return std::nullopt;
  std::optional<int64_t> Length = S.lengthOf(List).asNumber();
  if (Length && read(Arguments[0], S).Target == List->element(*Length) &&
      appendRange(List, Arguments.drop_front(), S))
    return S.unknown();
  // A list of texts keeps them all, wherever more are inserted.
  if (!FollowsTextLists || !isText(elementType(Type)))
    return std::nullopt;
  QualType Source = Arguments[1]->getType();
  Value From = read(Arguments[1], S);
  escape(From, S);
  if (isText(Source))
    insertSomewhere(List, isString(Source) ? S.load(S.pointee(From)) : From, S);
  else if (standardClassName(Source) == "initializer_list")
    insertAll(List, S.pointee(From)->element(0), S);
  else
    insertAll(List, S.pointee(From), S);
  return S.unknown();
}

Modelled accessContainer(const CallSyntax &Call, const Expr *Object, State &S) {
  const Place *Container = objectOf(Object, S);
  QualType Type = objectType(Object);
  StringRef Name = nameOf(Call.Function);
  std::optional<int64_t> Fixed = fixedLength(Type);
  Value Length = Fixed ? Value::number(*Fixed) : S.lengthOf(Container);
  const Place *First = Container->element(0);
  if (isOneOf(Name, {"size", "ssize", "length"}))
    return Length.Kind == Value::Unset ? S.unknown() : Length;
  if (Name == "empty")
    return negate(Length, S);
  if (isOneOf(Name, {"data", "c_str", "begin", "cbegin", "front"}))
    return Value::pointer(First);
  if (isOneOf(Name, {"end", "cend", "back"})) {
    Value Index = compute(BO_Sub, Length, Value::number(Name == "back"), S);
    return Value::pointer(First->offset(Index));
  }
  if (isOneOf(Name, {"reserve", "shrink_to_fit", "capacity"}))
    return S.unknown(Call.Whole);
  if (isMap(Type) && isOneOf(Name, {"count", "contains"}))
    return accessCache(Container, Call, S);
  if (Call.Arguments.size() != 1 ||
      (Name != "at" && Call.Function->getOverloadedOperator() != OO_Subscript))
    return std::nullopt;
  Value Index = read(Call.Arguments[0], S);
  if (!isMap(Type))
    return Value::pointer(First->offset(Index));
  const Place *Pair = findInMap(Container, Index, S);
  return Pair ? Value::pointer(Pair->field("second"))
              : accessCache(Container, Call, S);
}

Modelled changeContainer(const CallSyntax &Call, bool FollowsTextLists,
                         State &S) {
  const Place *Container = objectOf(Call.Object, S);
  QualType Type = objectType(Call.Object);
  StringRef Name = nameOf(Call.Function);
  Exprs Arguments = Call.Arguments;
  auto LastIndex = [&] {
    return compute(BO_Sub, S.lengthOf(Container), Value::number(1), S);
  };
  if (Name == "push_back" || Name == "emplace_back") {
    if (!pushBack(Container, Call, S))
      return std::nullopt;
    return Value::pointer(Container->element(0)->offset(LastIndex()));
  }
  if (Name == "pop_back" && !isString(Type)) {
    forgetTail(Container, S);
    S.setLength(Container, LastIndex());
  } else if (Name == "resize" && !Arguments.empty()) {
    resize(Container, read(Arguments[0], S),
           Arguments.size() > 1 ? read(Arguments[1], S) : Value::number(0), S);
  } else if (Name == "fill" && Arguments.size() == 1) {
    S.store(Container,
            numberOf(Arguments[0], S) == 0 ? Value::number(0) : S.unknown());
  } else if (Name == "clear" || Name == "assign" ||
             Call.Function->getOverloadedOperator() == OO_Equal) {
    if (!fillContainer(Container, Type, Arguments, S))
      return std::nullopt;
  } else {
    return isMap(Type) ? insertInMap(Container, Call, S)
                       : insertInList(Container, Call, FollowsTextLists, S);
  }
  return Value::pointer(Container);
}

} // namespace cudalint::symbolic
