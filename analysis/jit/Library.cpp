// The functions of the C and C++ libraries that carry pointers and numbers
// around. They are known by name, as their bodies may be absent.
#include "analysis/jit/Interpreter.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudalint::jit {

Value Interpreter::allocate(const Expr *Maker, const Value &Length,
                            const Value &Content, State &S) {
  const Place *Block = World.heap(Maker, Current.Where);
  S.store(Block, Content);
  S.setLength(Block, Length);
  return Value::pointer(World.element(Block, 0));
}

const Place *Interpreter::tuplePart(const Place *Tuple, QualType Type,
                                    int64_t Index) {
  if (standardClassName(Type) != "pair")
    return World.element(Tuple, Index);
  return World.field(Tuple, AST.Idents.get(Index == 0 ? "first" : "second"));
}

void Interpreter::makeTuple(const Place *To, QualType Type, Exprs Parts,
                            State &S) {
  S.store(To, Value::number(0));
  for (auto [Index, Part] : llvm::enumerate(Parts)) {
    QualType Stored = Part->getType();
    initialize(tuplePart(To, Type, Index),
               Stored->isArrayType() ? AST.getDecayedType(Stored) : Stored,
               Part, S);
  }
}

bool Interpreter::assignToTie(const CallSyntax &Call, State &S) {
  const auto *Tie = dyn_cast<CallExpr>(Call.Object->IgnoreImplicit());
  if (Call.Function->getOverloadedOperator() != OO_Equal ||
      calledName(Tie) != "tie")
    return false;
  const Expr *From = Call.Arguments[0];
  for (auto [Index, To] : llvm::enumerate(Tie->arguments()))
    S.copy(tuplePart(placeOf(From, S), From->getType(), Index), placeOf(To, S));
  noteRead(placeOf(From, S), S);
  bindResult(Call.Whole, World.unknown(), S);
  return true;
}

bool Interpreter::constructLibraryObject(const CXXConstructExpr *Construct,
                                         State &S) {
  QualType Type = Construct->getType();
  llvm::SmallVector<const Expr *> Arguments;
  for (const Expr *Argument : Construct->arguments())
    if (!isa<CXXDefaultArgExpr>(Argument))
      Arguments.push_back(Argument);
  if (isPointerLike(Type)) {
    // A deleter of the user's may show the log.
    if (Arguments.size() > 1 && Arguments[1]->getType()->isRecordType())
      return false;
    bind(Construct,
         Arguments.empty() ? Value::number(0) : read(Arguments[0], S), S);
    return true;
  }
  const Place *Object = newTemporary(Construct, Value(), S);
  if (isContainer(Type)) {
    if (!fillContainer(Object, Type, Arguments, S))
      return false;
  } else if (isOptionSpan(Type)) {
    if (!makeSpan(Object, Arguments, S))
      return false;
  } else if (!isOneOf(standardClassName(Type), {"pair", "tuple"}) ||
             Arguments.size() > 2 + (standardClassName(Type) == "tuple")) {
    return false;
  } else if (Arguments.size() == 1 && isAggregate(Arguments[0]->getType())) {
    initialize(Object, Type, Arguments[0], S);
  } else {
    makeTuple(Object, Type, Arguments, S);
  }
  bind(Construct, Value::pointer(Object), S);
  return true;
}

bool Interpreter::callMemoryFunction(const CallSyntax &Call, State &S) {
  StringRef Name = nameOf(Call.Function);
  Name.consume_front("__builtin_");
  Exprs Arguments = Call.Arguments;
  auto Argument = [&](unsigned Index) { return read(Arguments[Index], S); };
  Value Result;
  if (isOneOf(Name, {"malloc", "alloca"}) && Arguments.size() == 1) {
    Result = allocate(Call.Whole, Argument(0), Value(), S);
  } else if (Name == "calloc" && Arguments.size() == 2) {
    Result = allocate(Call.Whole, compute(BO_Mul, Argument(0), Argument(1)),
                      Value::number(0), S);
  } else if (Name == "memset" && Arguments.size() == 3) {
    Result = Argument(0);
    const Place *Start = World.pointee(Result);
    bool ClearsAll = Argument(1).asNumber() == 0 &&
                     (Start->Kind != Place::Element || Start->Index == 0);
    S.fill(Start->buffer(), ClearsAll ? Value::number(0) : World.unknown());
  } else if (Name == "free" && Arguments.size() == 1) {
    noteFreed(Argument(0), Call.Whole, S);
    Result = World.unknown();
  } else if (isOneOf(Name, {"make_unique", "make_shared"})) {
    const TemplateArgumentList *Types =
        Call.Function->getTemplateSpecializationArgs();
    if (!Types || Types->get(0).getKind() != TemplateArgument::Type ||
        !Types->get(0).getAsType()->isArrayType() || Arguments.size() != 1)
      return false;
    Result = allocate(Call.Whole, Argument(0), Value::number(0), S);
  } else {
    return false;
  }
  bind(Call.Whole, Result, S);
  return true;
}

bool Interpreter::callCopyFunction(const CallSyntax &Call, State &S) {
  StringRef Name = nameOf(Call.Function);
  Exprs Arguments = Call.Arguments;
  if (Arguments.size() != 3 ||
      !isOneOf(Name, {"memcpy", "memmove", "copy", "copy_n"}))
    return false;
  bool CountsBytes = Name.starts_with("mem");
  Value From = read(Arguments[CountsBytes ? 1 : 0], S);
  Value To = read(Arguments[CountsBytes ? 0 : 2], S);
  Value Extent = read(Arguments[CountsBytes ? 2 : 1], S);
  if (Name == "copy")
    Extent = compute(BO_Sub, Extent, From);
  if (CountsBytes) {
    // Text is copied as a whole, and so is anything that changes its type.
    if (From.Original.isNull() || To.Original.isNull() ||
        !From.Original->isPointerType() || !To.Original->isPointerType())
      return false;
    QualType Element = From.Original->getPointeeType();
    if (!Element->isScalarType() || Element->isCharType() ||
        !AST.hasSameUnqualifiedType(Element, To.Original->getPointeeType()))
      return false;
    Extent =
        compute(BO_Div, Extent,
                Value::number(AST.getTypeSizeInChars(Element).getQuantity()));
  }
  std::optional<int64_t> Count = Extent.asNumber();
  if (!From.Target || !To.Target || !Count || *Count > MaxTrackedLength ||
      isAggregate(Arguments[2]->getType()))
    return false;
  noteRead(From.Target, S);
  for (int64_t Index = 0; Index < *Count; ++Index)
    S.copy(World.offset(From.Target, Index), World.offset(To.Target, Index));
  bind(Call.Whole, CountsBytes ? To : compute(BO_Add, To, Extent), S);
  return true;
}

bool Interpreter::callOnPointerLike(const CallSyntax &Call, State &S) {
  llvm::SmallVector<const Expr *, 3> Operands;
  if (Call.Object)
    Operands.push_back(Call.Object);
  llvm::append_range(Operands, Call.Arguments);
  if (Operands.empty() || !isPointerLike(Operands[0]->getType()))
    return false;
  Value Self = read(Operands[0], S);
  Value Other = Operands.size() > 1 ? read(Operands[1], S) : Value();
  StringRef Name = nameOf(Call.Function);
  OverloadedOperatorKind Operator = Call.Function->getOverloadedOperator();
  Value Result;
  if (Operator == OO_Arrow || Name == "get" || Name == "release") {
    Result = Self;
  } else if (Operator == OO_Star) {
    Result = Value::pointer(World.pointee(Self));
  } else if (Operator == OO_Subscript) {
    Result =
        Value::pointer(World.offset(World.pointee(Self), Other.asNumber()));
  } else if (Operator == OO_PlusPlus || Operator == OO_MinusMinus) {
    S.store(objectOf(Operands[0], S),
            compute(Operator == OO_PlusPlus ? BO_Add : BO_Sub, Self,
                    Value::number(1)));
    Result = Call.Whole->isGLValue() ? valueOf(Operands[0], S) : Self;
  } else if ((Operator == OO_Equal || Name == "reset") && Operands.size() > 1) {
    const Place *Owner = objectOf(Operands[0], S);
    destroy(Owner, Operands[0]->IgnoreImpCasts()->getType(), S);
    S.store(Owner, Other);
    Result = valueOf(Operands[0], S);
  } else if (llvm::is_contained(
                 {OO_EqualEqual, OO_ExclaimEqual, OO_Less, OO_Plus, OO_Minus},
                 Operator)) {
    Result = compute(BinaryOperator::getOverloadedOpcode(Operator), Self, Other,
                     Call.Whole->getType());
  } else if (isa<CXXConversionDecl>(Call.Function)) {
    Result = negate(negate(Self));
  } else {
    return false;
  }
  bind(Call.Whole, Result, S);
  return true;
}

bool Interpreter::callLibrary(const CallSyntax &Call, State &S) {
  if (Call.Object) {
    QualType Type = Call.Object->getType();
    if (isContainer(Type->isPointerType() ? Type->getPointeeType() : Type))
      return accessContainer(Call, Call.Object, S) || changeContainer(Call, S);
    if (isOptionSpan(Type))
      return accessSpan(Call, S);
  }
  if (!isLibrary(Call.Function))
    return false;
  if (callOnPointerLike(Call, S))
    return true;
  if (Call.Object)
    return assignToTie(Call, S);
  if (callMemoryFunction(Call, S) || callCopyFunction(Call, S) ||
      collectStrings(Call, S) || appendWithoutNul(Call, S))
    return true;

  StringRef Name = nameOf(Call.Function);
  Exprs Arguments = Call.Arguments;
  if (Arguments.empty())
    return false;
  const Expr *First = Arguments.front();
  if (Name == "__builtin_expect" ||
      (Arguments.size() == 1 &&
       isOneOf(Name, {"move", "forward", "as_const", "addressof"}))) {
    bind(Call.Whole, valueOf(First, S), S);
    return true;
  }
  if (Name == "bit_cast") {
    Value V = read(First, S);
    if (V.Original.isNull() && !First->getType()->isVoidPointerType())
      V.Original = First->getType();
    bindResult(Call.Whole, V, S);
    return true;
  }
  if (isOneOf(Name, {"make_pair", "make_tuple"})) {
    const Place *Tuple = newTemporary(Call.Whole, Value(), S);
    makeTuple(Tuple, Call.Whole->getType(), Arguments, S);
    bind(Call.Whole, Value::pointer(Tuple), S);
    return true;
  }
  if (isOneOf(Name, {"min", "max"}) && Arguments.size() == 2) {
    Value Left = read(First, S), Right = read(Arguments[1], S);
    const Expr *Chosen = nullptr;
    if (Left.asNumber() && Right.asNumber())
      Chosen = Arguments[(Name == "min") != (Left.Int < Right.Int)];
    else if (Name ==
             "max") // A floor leaves a new device's capability as it is.
      for (const Expr *Argument : Arguments)
        if (const Term *Number = read(Argument, S).Sym;
            Number && Number->IsCapability)
          Chosen = Argument;
    if (Chosen) {
      bind(Call.Whole, valueOf(Chosen, S), S);
      return true;
    }
  }
  if (Name == "get" && isOneOf(standardClassName(First->getType()),
                               {"pair", "tuple", "array"})) {
    const TemplateArgumentList *Chosen =
        Call.Function->getTemplateSpecializationArgs();
    if (!Chosen || Chosen->get(0).getKind() != TemplateArgument::Integral)
      return false;
    bind(
        Call.Whole,
        Value::pointer(tuplePart(placeOf(First, S), First->getType(),
                                 Chosen->get(0).getAsIntegral().getExtValue())),
        S);
    return true;
  }
  // std::size(v), std::begin(v) and their kin.
  return Arguments.size() == 1 &&
         (First->getType()->isArrayType() || isContainer(First->getType())) &&
         accessContainer(Call, First, S);
}

} // namespace cudalint::jit
