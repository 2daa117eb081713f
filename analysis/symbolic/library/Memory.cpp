// Allocation and copying, and the iterators and smart pointers, whose value is
// that of a plain pointer.
#include "analysis/symbolic/library/Library.h"

using namespace clang;

namespace cudalint::symbolic {

Modelled callMemoryFunction(const CallSyntax &Call, State &S) {
  StringRef Name = nameOf(Call.Function);
  Name.consume_front("__builtin_");
  size_t Count = Call.Arguments.size();
  auto Argument = [&](unsigned Index) {
    return read(Call.Arguments[Index], S);
  };
  if (isOneOf(Name, {"malloc", "alloca"}) && Count == 1)
    return allocate(Call.Whole, Argument(0), Value(), S);
  if (Name == "calloc" && Count == 2)
    return allocate(Call.Whole, compute(BO_Mul, Argument(0), Argument(1), S),
                    Value::number(0), S);
  if (Name == "memset" && Count == 3) {
    Value Pointer = Argument(0);
    const Place *Start = S.pointee(Pointer);
    bool ClearsAll = Argument(1).asNumber() == 0 &&
                     (Start->Kind != Place::Element || Start->Index == 0);
    S.fill(Start->buffer(), ClearsAll ? Value::number(0) : S.unknown());
    return Pointer;
  }
  if (Name == "free" && Count == 1) {
    S.Run->notify(&Tracker::onFree, Argument(0), Call.Whole, S);
    return S.unknown();
  }
  QualType Made = firstTypeArgument(Call.Function);
  if (isOneOf(Name, {"make_unique", "make_shared"}) && Count == 1 &&
      !Made.isNull() && Made->isArrayType())
    return allocate(Call.Whole, Argument(0), Value::number(0), S);
  return std::nullopt;
}

Modelled callCopyFunction(const CallSyntax &Call, State &S) {
  StringRef Name = nameOf(Call.Function);
  Exprs Arguments = Call.Arguments;
  if (Arguments.size() != 3 ||
      !isOneOf(Name, {"memcpy", "memmove", "copy", "copy_n"}))
    return std::nullopt;
  bool CountsBytes = Name.starts_with("mem");
  Value From = read(Arguments[CountsBytes ? 1 : 0], S);
  Value To = read(Arguments[CountsBytes ? 0 : 2], S);
  Value Extent = read(Arguments[CountsBytes ? 2 : 1], S);
  if (Name == "copy")
    Extent = compute(BO_Sub, Extent, From, S);
  if (CountsBytes) {
    // Text is copied as a whole, and so is anything that changes its type.
    QualType Element = From.originalPointee(), Copy = To.originalPointee();
    if (Element.isNull() || Copy.isNull() || !Element->isScalarType() ||
        Element->isCharType() || !S.ast().hasSameUnqualifiedType(Element, Copy))
      return std::nullopt;
    Extent = compute(
        BO_Div, Extent,
        Value::number(S.ast().getTypeSizeInChars(Element).getQuantity()), S);
  }
  std::optional<int64_t> Count = Extent.asNumber();
  if (!From.Target || !To.Target || !Count ||
      isAggregate(Arguments[2]->getType()) ||
      !isFollowedRange(From.Target, *Count, S))
    return std::nullopt;
  S.Run->notify(&Tracker::onRead, From.Target, S);
  // memmove reads each element before it writes over it.
  bool FromEnd = From.Target->Parent == To.Target->Parent &&
                 From.Target->Index < To.Target->Index;
  for (int64_t Step = 0; Step < *Count; ++Step) {
    int64_t Index = FromEnd ? *Count - 1 - Step : Step;
    S.copy(From.Target->offset(Index), To.Target->offset(Index));
  }
  return CountsBytes ? To : compute(BO_Add, To, Extent, S);
}

Modelled callOnPointerLike(const CallSyntax &Call, State &S) {
  auto Operands = Call.operands();
  if (Operands.empty() || !isPointerLike(Operands[0]->getType()))
    return std::nullopt;
  Value Self = read(Operands[0], S);
  Value Other = Operands.size() > 1 ? read(Operands[1], S) : Value();
  StringRef Name = nameOf(Call.Function);
  OverloadedOperatorKind Operator = Call.Function->getOverloadedOperator();
  if (Operator == OO_Arrow || Name == "get" || Name == "release")
    return Self;
  if (Operator == OO_Star)
    return Value::pointer(S.pointee(Self));
  if (Operator == OO_Subscript)
    return Value::pointer(S.pointee(Self)->offset(Other));
  if (Operator == OO_PlusPlus || Operator == OO_MinusMinus) {
    S.store(objectOf(Operands[0], S),
            compute(Operator == OO_PlusPlus ? BO_Add : BO_Sub, Self,
                    Value::number(1), S));
    return Call.Whole->isGLValue() ? valueOf(Operands[0], S) : Self;
  }
  if ((Operator == OO_Equal || Name == "reset") && Operands.size() > 1) {
    const Place *Owner = objectOf(Operands[0], S);
    destroy(Owner, Operands[0]->IgnoreImpCasts()->getType(), S);
    S.store(Owner, Other);
    return valueOf(Operands[0], S);
  }
  if (llvm::is_contained(
          {OO_EqualEqual, OO_ExclaimEqual, OO_Less, OO_Plus, OO_Minus},
          Operator))
    return compute(BinaryOperator::getOverloadedOpcode(Operator), Self, Other,
                   S, Call.Whole->getType());
  return isa<CXXConversionDecl>(Call.Function) ? Modelled(asBool(Self, S))
                                               : std::nullopt;
}

} // namespace cudalint::symbolic
