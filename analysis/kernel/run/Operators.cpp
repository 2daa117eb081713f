// Floating point is followed only while it is exact on integers, which is what
// ceil(n / 256.0) needs. All else that it computes is data.
#include "analysis/kernel/run/Interpreter.h"

using namespace clang;

namespace cudalint::kernel {

static bool isReal(QualType Type) {
  return !Type.isNull() && Type->isRealFloatingType();
}

Value Interpreter::convert(Value Operand, QualType Type) {
  if (Type.isNull() || Type->isVoidType() || Operand.IsPlace ||
      (Type->isDependentType() && !Type->isPointerType()))
    return Operand;
  IntType To = Code.intTypeOf(Type);
  const Term *Symbol = Operand.Symbol;
  if (To == Bool)
    return {truthOf(Operand), nullptr, Type};
  if (isReal(Operand.Type) && !isReal(Type) && Symbol->dependsOn(OnData)) {
    return typed(
        sampled(
            isRatio(Symbol)
                ? Terms.convert(Terms.binary(Op::Div, Symbol->A, Symbol->B), To)
                : Terms.apply(BO_Assign, To, 0, Symbol)),
        Type);
  }
  // Shared memory is addressed by integers too. Other addresses are data.
  if (Operand.Base && Operand.Base->In == Space::Global &&
      !Type->isPointerType())
    return typed(sampled(Terms.apply(BO_Assign, To, OnData,
                                     Operand.Base->Identity, Symbol)),
                 Type);
  if (!Operand.Base)
    return typed(Math.convert(Operand, To), Type);
  return {Math.convert(Operand, To), Operand.Base, Type};
}

static Op operationOf(BinaryOperatorKind Kind) {
  static const std::map<BinaryOperatorKind, Op> Table{
      {BO_Mul, Op::Mul}, {BO_Div, Op::Div},  {BO_Rem, Op::Rem},
      {BO_Add, Op::Add}, {BO_Sub, Op::Sub},  {BO_Shl, Op::Shl},
      {BO_Shr, Op::Shr}, {BO_And, Op::And},  {BO_Xor, Op::Xor},
      {BO_Or, Op::Or},   {BO_EQ, Op::Equal}, {BO_NE, Op::Equal}};
  auto Found = Table.find(Kind);
  return Found == Table.end() ? Op::Less : Found->second;
}

Value Interpreter::operateOnPointer(BinaryOperatorKind Kind, Value L, Value R,
                                    const Expr *E) {
  if (!isPointer(L))
    std::swap(L, R);
  Number Size = Math.constant(Code.sizeOf(L.Type->getPointeeType()));
  if (BinaryOperator::isAdditiveOp(Kind) && !isPointer(R)) {
    if (Event *Made = record(Event::Operation, E)) {
      Made->Left = L.Symbol;
      Made->Right = R.Symbol;
      Made->IsGlobal = !L.Base || L.Base->In == Space::Global;
      Made->Buffer = Made->IsGlobal ? L.Base : nullptr;
    }
    static_cast<Number &>(L) =
        Math.binary(operationOf(Kind), L,
                    Math.binary(Op::Mul, Math.convert(R, Long), Size));
    return L;
  }
  if (!L.Base && L.Symbol->is(0))
    std::swap(L, R);
  if (BinaryOperator::isEqualityOp(Kind) && !R.Base && R.Symbol->is(0))
    return {Kind == BO_NE ? truthOf(L) : Math.negate(truthOf(L)), nullptr,
            Code.AST.BoolTy};
  if (!L.Base || L.Base != R.Base)
    return typed(unknown(Kind == BO_Sub ? Long : Bool,
                         OnData | L.Symbol->Depends | R.Symbol->Depends),
                 Kind == BO_Sub ? Code.AST.LongTy : Code.AST.BoolTy);
  Value Plain = operate(Kind, {L, nullptr, Code.AST.LongTy},
                        {R, nullptr, Code.AST.LongTy}, E);
  return Kind == BO_Sub ? typed(Math.binary(Op::Div, Plain, Size), Plain.Type)
                        : Plain;
}

Value Interpreter::operate(BinaryOperatorKind Kind, Value L, Value R,
                           const Expr *E) {
  if (L.IsPlace || R.IsPlace || Kind == BO_Cmp || Kind < BO_Mul)
    return unknownOf(E->getType());
  if (isPointer(L) || isPointer(R))
    return operateOnPointer(Kind, std::move(L), std::move(R), E);
  bool Compares = BinaryOperator::isComparisonOp(Kind);
  // The usual conversions, which a template or a compound assignment lacks.
  IntType Left = L.Symbol->Type, Right = R.Symbol->Type;
  bool TakesRight =
      !BinaryOperator::isShiftOp(Kind) &&
      (isReal(R.Type) || std::pair(Right.Bits, !Right.IsSigned) >
                             std::pair(Left.Bits, !Left.IsSigned));
  IntType Common = TakesRight ? Right : Left;
  QualType Type = TakesRight ? R.Type : L.Type;
  if (Common.Bits < 32) {
    Common = Int;
    Type = Code.AST.IntTy;
  }
  if ((isReal(L.Type) || isReal(R.Type)) &&
      (Kind == BO_Div || (L.Symbol->Depends | R.Symbol->Depends) & OnData))
    return {sampled(Terms.apply(Kind, Compares ? Bool : Long, OnData, L.Symbol,
                                R.Symbol)),
            nullptr, Compares ? Code.AST.BoolTy : Type};
  Number A = Math.convert(L, Common), B = Math.convert(R, Common);
  bool Swaps = Kind == BO_GT || Kind == BO_LE;
  Number Outcome = Math.binary(operationOf(Kind), Swaps ? B : A, Swaps ? A : B);
  if (Kind == BO_LE || Kind == BO_GE || Kind == BO_NE)
    Outcome = Math.negate(Outcome);
  if (Event *Made = Outcome.Symbol->Depends && !isReal(Type)
                        ? record(Event::Operation, E)
                        : nullptr) {
    Made->Left = A.Symbol;
    Made->Right = B.Symbol;
    Made->Result = Outcome.Symbol;
  }
  // An address stays one while it is moved, swizzled or aligned.
  bool IsAddress = !Compares && Kind != BO_Rem && !(L.Base && R.Base) &&
                   !(Kind == BO_And && B.IsKnown && uint64_t(B[0]) < 4096);
  return {std::move(Outcome), IsAddress ? L.Base ? L.Base : R.Base : nullptr,
          Compares ? Code.AST.BoolTy : Type};
}

Value Interpreter::evaluateBinary(BinaryOperatorKind Kind, const Expr *Left,
                                  const Expr *Right, const Expr *E) {
  if (Kind == BO_Comma) {
    evaluate(Left);
    return evaluate(Right);
  }
  if (Kind == BO_LAnd || Kind == BO_LOr) {
    Number First = truthOf(read(Left));
    const Path *From = Here;
    Here = Ways.where(From, Kind == BO_LAnd ? First : Math.negate(First));
    // Where no thread comes to the second, its value does not count.
    Number Second = isWorthRunning(Here)
                        ? truthOf(read(Right))
                        : Number{Terms.unknown(Bool, 0), true, 0};
    Here = From;
    return {Math.binary(Kind == BO_LAnd ? Op::Both : Op::Either, First, Second),
            nullptr, Code.AST.BoolTy};
  }
  if (!BinaryOperator::isAssignmentOp(Kind)) {
    Value L = read(Left);
    return operate(Kind, std::move(L), read(Right), E);
  }
  Value Given = read(Right), Place = evaluate(Left);
  if (!Place.IsPlace)
    return Place;
  if (Kind != BO_Assign)
    Given = operate(BinaryOperator::getOpForCompoundAssignment(Kind),
                    read(Place, Left), std::move(Given), E);
  else
    recordDefinition(Given, Right);
  assign(Place, Given, Left);
  return Place;
}

Value Interpreter::evaluateUnary(UnaryOperatorKind Kind, const Expr *Operand,
                                 const Expr *E) {
  Value Given = evaluate(Operand);
  if (Kind == UO_Extension)
    return Given;
  if (Kind == UO_AddrOf)
    return Given.IsPlace
               ? Value{Given, Given.Base, Code.AST.getPointerType(Given.Type)}
               : unknownOf(E->getType());
  Value Old = read(Given, Operand);
  auto Plain = [&](int Number) {
    return Value{Math.constant(Number, Int), nullptr, Code.AST.IntTy};
  };
  switch (Kind) {
  case UO_Deref:
    return pointee(std::move(Old));
  case UO_Plus:
    return Old;
  case UO_Minus:
    return operate(BO_Sub, Plain(0), std::move(Old), E);
  case UO_Not:
    return operate(BO_Xor, std::move(Old), Plain(-1), E);
  case UO_LNot:
    return {Math.negate(truthOf(Old)), nullptr, Code.AST.BoolTy};
  default:
    if (!UnaryOperator::isIncrementDecrementOp(Kind) || !Given.IsPlace)
      return unknownOf(E->getType());
    assign(Given,
           operate(UnaryOperator::isIncrementOp(Kind) ? BO_Add : BO_Sub, Old,
                   Plain(1), E),
           Operand);
    return UnaryOperator::isPrefix(Kind) ? Given : Old;
  }
}

} // namespace cudalint::kernel
