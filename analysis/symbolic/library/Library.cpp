#include "analysis/symbolic/library/Library.h"

using namespace clang;

namespace cudalint::symbolic {

/// std::move(), std::min(), std::size() and their kin.
static Modelled callUtility(const CallSyntax &Call, State &S) {
  StringRef Name = nameOf(Call.Function);
  Exprs Arguments = Call.Arguments;
  if (Arguments.empty())
    return std::nullopt;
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
  for (auto *Model :
       {callMemoryFunction, callCopyFunction, collectStrings, callUtility})
    if (!Result && !Call.Object)
      Result = Model(Call, S);
  return Result ? Result : callTupleFunction(Call, S);
}

bool LibraryModel::evalCall(const CallSyntax &Call, State &S, Outcomes &) {
  Modelled Result = callLibrary(Call, FollowsTextLists, S);
  if (Result)
    bind(Call.Whole, *Result, S);
  return Result.has_value();
}

bool LibraryModel::evalConstruct(const CXXConstructExpr *Construct, State &S) {
  QualType Type = Construct->getType();
  SmallVector<const Expr *> Arguments;
  for (const Expr *Argument : Construct->arguments())
    if (!isa<CXXDefaultArgExpr>(Argument))
      Arguments.push_back(Argument);
  if (isPointerLike(Type)) {
    // A deleter of the user's may do anything.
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
  } else if (isFollowedSpan(Type)) {
    if (!makeSpan(Object, Arguments, S))
      return false;
  } else if (!isOneOf(standardClassName(Type), {"pair", "tuple"}) ||
             Arguments.size() > (standardClassName(Type) == "tuple" ? 3 : 2)) {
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
