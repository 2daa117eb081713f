// Decides what a call is: one that a tracker evaluates, a function of the
// user's to enter, or code that cannot be seen.
#include "analysis/symbolic/Evaluate.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::symbolic {

static bool isMemberwiseAssignment(const FunctionDecl *Function) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Function);
  return Method && !Method->isUserProvided() &&
         (Method->isCopyAssignmentOperator() ||
          Method->isMoveAssignmentOperator());
}

static Callee calleeOf(const CallSyntax &Call, bool IsFinal, State &S) {
  Engine &Run = *S.Run;
  Callee Found = Run.calleeFor(Call.Function, S, IsFinal);
  if (Found.Definition && !Run.Code.Needed.contains(Found.Definition) &&
      Run.ask(&Tracker::isRedundant, Call, S))
    return {nullptr, Run.leaveGap(Limit::Helper, Found.Definition)};
  return Found;
}

void call(CallSyntax Call, State S, Outcomes &Out) {
  Engine &Run = *S.Run;
  bool IsFinal = resolve(Call, S);
  Run.notify(&Tracker::onOperands, Call.Arguments, S);
  if (makeObject(Call, S, Out))
    return;

  Outcomes More;
  if (Call.Object && isMemberwiseAssignment(Call.Function) &&
      Call.Arguments.size() == 1) {
    const Place *To = objectOf(Call.Object, S);
    initialize(To, Call.Arguments[0]->getType(), Call.Arguments[0], S);
    bind(Call.Whole, Value::pointer(To), S);
    Out.Normal.push_back(std::move(S));
  } else if (Run.ask(&Tracker::evalCall, Call, S, More)) {
    Out.Normal.push_back(std::move(S));
  } else if (auto [Definition, Skipped] = calleeOf(Call, IsFinal, S);
             Definition) {
    const Place *This = Call.Object ? objectOf(Call.Object, S) : nullptr;
    More = Run.enter(Definition, Call, This, std::move(S));
    for (State &End : More.Normal) {
      Value Result = std::exchange(End.Result, Value());
      bind(Call.Whole,
           Result.Kind == Value::Unset ? End.unknown(Call.Whole) : Result, End);
    }
  } else {
    llvm::SaveAndRestore Cause(Run.Skipping, Skipped);
    callUnseen(Call, std::move(S), Out);
  }
  Out.append(std::move(More));
}

void construct(const CXXConstructExpr *Construct, State S, Outcomes &Out) {
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  CallSyntax Call{Construct, nullptr, nullptr, Constructor};
  llvm::append_range(Call.Arguments, Construct->arguments());
  Engine &Run = *S.Run;
  Run.notify(&Tracker::onOperands, Call.Arguments, S);
  QualType Type = Construct->getType();
  // It builds a base of the running constructor's object, or all by delegation.
  bool IsShared = S.frame().This && Construct->getConstructionKind() !=
                                        CXXConstructionKind::Complete;
  auto [Definition, Skipped] =
      Type->isArrayType() ? Callee() : Run.calleeFor(Constructor, S);
  bool IsPlainCopy = Constructor->isCopyOrMoveConstructor() &&
                     (!Constructor->isUserProvided() || !Definition);
  Value Blank =
      Construct->requiresZeroInitialization() ? Value::number(0) : Value();

  if (IsPlainCopy && isAggregate(Type) && !IsShared) {
    bind(Construct, temporaryFrom(Construct, Type, Call.Arguments[0], S), S);
  } else if (Constructor->isTrivial() && Call.Arguments.empty()) {
    bindResult(Construct, Blank, S);
  } else if (Definition && !isContainer(Type)) {
    const Place *This =
        IsShared ? S.frame().This : newTemporary(Construct, Blank, S);
    Outcomes Ends = Run.enter(Definition, Call, This, std::move(S));
    for (State &End : Ends.Normal)
      bind(Construct, Value::pointer(This), End);
    return Out.append(std::move(Ends));
  } else if (!Run.ask(&Tracker::evalConstruct, Construct, S)) {
    llvm::SaveAndRestore Cause(Run.Skipping, Skipped);
    Value Made = exposeArguments(Call, S);
    if (IsShared)
      S.store(S.frame().This, Made);
    bindResult(Construct, Made, S);
  }
  Out.Normal.push_back(std::move(S));
}

} // namespace cudalint::symbolic
