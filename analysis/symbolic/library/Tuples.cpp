// Pairs and tuples.
#include "analysis/symbolic/library/Library.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudalint::symbolic {

const Place *tuplePart(const Place *Tuple, QualType Type, int64_t Index) {
  if (standardClassName(Type) != "pair")
    return Tuple->element(Index);
  return Tuple->field(Index == 0 ? "first" : "second");
}

void makeTuple(const Place *To, QualType Type, Exprs Parts, State &S) {
  S.store(To, Value::number(0));
  for (auto [Index, Part] : llvm::enumerate(Parts)) {
    QualType Stored = Part->getType();
    initialize(tuplePart(To, Type, Index),
               Stored->isArrayType() ? S.ast().getDecayedType(Stored) : Stored,
               Part, S);
  }
}

static Modelled assignToTie(const CallSyntax &Call, State &S) {
  const auto *Tie = dyn_cast<CallExpr>(Call.Object->IgnoreImplicit());
  if (Call.Function->getOverloadedOperator() != OO_Equal ||
      calledName(Tie) != "tie")
    return std::nullopt;
  const Expr *From = Call.Arguments[0];
  for (auto [Index, To] : llvm::enumerate(Tie->arguments()))
    S.copy(tuplePart(placeOf(From, S), From->getType(), Index), placeOf(To, S));
  S.Run->notify(&Tracker::onRead, placeOf(From, S), S);
  return resultOf(Call.Whole, S.unknown(), S);
}

Modelled callTupleFunction(const CallSyntax &Call, State &S) {
  if (Call.Object)
    return assignToTie(Call, S);
  if (Call.Arguments.empty())
    return std::nullopt;
  if (isOneOf(nameOf(Call.Function), {"make_pair", "make_tuple"})) {
    const Place *Tuple = newTemporary(Call.Whole, Value(), S);
    makeTuple(Tuple, Call.Whole->getType(), Call.Arguments, S);
    return Value::pointer(Tuple);
  }
  QualType Type = Call.Arguments[0]->getType();
  const auto *Chosen = Call.Function->getTemplateSpecializationArgs();
  if (nameOf(Call.Function) != "get" ||
      !isOneOf(standardClassName(Type), {"pair", "tuple", "array"}) ||
      !Chosen || Chosen->get(0).getKind() != TemplateArgument::Integral)
    return std::nullopt;
  return Value::pointer(
      tuplePart(placeOf(Call.Arguments[0], S), Type,
                Chosen->get(0).getAsIntegral().getExtValue()));
}

} // namespace cudalint::symbolic
