// Finds the model for a call, and models pairs, tuples and other utilities.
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

static Modelled callTupleFunction(const CallSyntax &Call, State &S) {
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

/// std::move(), std::min(), std::size() and their kin.
static Modelled callUtility(const CallSyntax &Call, State &S) {
  StringRef Name = nameOf(Call.Function);
  Exprs Arguments = Call.Arguments;
  const Expr *First = Arguments.front();
  if (Name == "__builtin_expect" ||
      (Arguments.size() == 1 &&
       isOneOf(Name, {"move", "forward", "as_const", "addressof"})))
    return valueOf(First, S);
  if (Name == "bit_cast") {
    Value V = read(First, S);
    if (V.Original.isNull() && !First->getType()->isVoidPointerType())
      V.Original = First->getType();
    return resultOf(Call.Whole, V, S);
  }
  if (isOneOf(Name, {"min", "max"}) && Arguments.size() == 2) {
    Value Left = read(First, S), Right = read(Arguments[1], S);
    if (Left.asNumber() && Right.asNumber())
      return valueOf(Arguments[(Name == "min") != (Left.Int < Right.Int)], S);
  }
  if (Arguments.size() == 1 &&
      (First->getType()->isArrayType() || isContainer(First->getType())))
    return accessContainer(Call, First, S);
  return std::nullopt;
}

static Modelled callLibrary(const CallSyntax &Call, bool FollowsTextLists,
                            State &S) {
  if (!Call.Function)
    return appendUnresolved(Call, S);
  if (Call.Object) {
    if (isContainer(objectType(Call.Object))) {
      Modelled Result = accessContainer(Call, Call.Object, S);
      return Result ? Result : changeContainer(Call, FollowsTextLists, S);
    }
    if (isFollowedSpan(Call.Object->getType()))
      return accessSpan(Call, S);
  }
  if (!S.Run->isLibrary(Call.Function))
    return std::nullopt;
  Modelled Result = callOnPointerLike(Call, S);
  if (Result || Call.Object)
    return Result ? Result : assignToTie(Call, S);
  for (auto *Model : {callMemoryFunction, callCopyFunction, collectStrings,
                      callUtility, callTupleFunction})
    if (!Result && !Call.Arguments.empty())
      Result = Model(Call, S);
  return Result;
}

bool LibraryModel::evalCall(const CallSyntax &Call, State &S, Outcomes &) {
  Modelled Result = callLibrary(Call, FollowsTextLists, S);
  if (Result)
    bind(Call.Whole, *Result, S);
  return Result.has_value();
}

bool LibraryModel::evalConstruct(const CXXConstructExpr *Construct, State &S) {
  QualType Type = Construct->getType();
  SmallVector<const Expr *> Arguments(Construct->arguments());
  llvm::erase_if(Arguments, llvm::IsaPred<CXXDefaultArgExpr>);
  if (isPointerLike(Type)) {
    // A deleter of the user's may do anything.
    if (Arguments.size() > 1 && Arguments[1]->getType()->isRecordType())
      return false;
    bind(Construct,
         Arguments.empty() ? Value::number(0) : read(Arguments[0], S), S);
    return true;
  }
  const Place *Object = newTemporary(Construct, Value(), S);
  StringRef Class = standardClassName(Type);
  if (isContainer(Type) || isFollowedSpan(Type)) {
    if (!fillContainer(Object, Type, Arguments, S))
      return false;
  } else if (!isOneOf(Class, {"pair", "tuple"}) ||
             Arguments.size() > (Class == "tuple" ? 3 : 2)) {
    return false;
  } else if (Arguments.size() == 1 && isAggregate(Arguments[0]->getType())) {
    initialize(Object, Type, Arguments[0], S);
  } else {
    makeTuple(Object, Type, Arguments, S);
  }
  bind(Construct, Value::pointer(Object), S);
  return true;
}

void LibraryModel::onUnseenCall(UnseenCall &Call, State &S) {
  if (Call.Owner == UnseenCall::Standard || isFormatter(Call.Syntax.Function))
    Call.Result.Pieces = composeText(Call.Syntax, S);
}

} // namespace cudalint::symbolic
