// Recognises the calls of entry points, records them, and shows them to the
// other trackers. It models their handles and their status itself.
#include "analysis/NameGuesses.h"
#include "analysis/jit/JitCall.h"
#include "analysis/jit/Survey.h"

using namespace clang;

namespace cudalint::jit {

/// A function whose Int is its index in entryPoints().
static const Marks EntryAddress = newMark();

/// The work of the trackers, and later of the checks, for one invocation.
constexpr unsigned InvocationCost = 20;

/// The parameter that an expression only passes on.
static const ParmVarDecl *forwardedParameter(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E->IgnoreParenCasts());
  if (Call && Call->getNumArgs() == 1 &&
      nameOf(Call->getDirectCallee()) == "forward")
    E = Call->getArg(0);
  return dyn_cast_or_null<ParmVarDecl>(namedDecl(E));
}

/// The call that decides about the options: where a wrapper gets them, or the
/// entry point itself, as a parameter, that is its caller's.
static SourceLocation decidingCall(CallSyntax Call, const Expr *Keys,
                                   const Context *Where) {
  const Expr *Passed = forwardedParameter(Call.Callee) ? Call.Callee : Keys;
  for (; Passed && Where->Call; Where = Where->Caller) {
    const ParmVarDecl *Parameter = forwardedParameter(Passed);
    std::optional<CallSyntax> Outer = callSyntax(Where->Call);
    if (!Parameter || !Outer ||
        Parameter->getFunctionScopeIndex() >= Outer->Arguments.size())
      break;
    Call = *Outer;
    Passed = Call.Arguments[Parameter->getFunctionScopeIndex()];
  }
  const Expr *Name = withoutWrapping(Call.Callee);
  return isa<RecoveryExpr>(Name) ? Name->getEndLoc() : Name->getExprLoc();
}

namespace {

class CallRecorder : public JitTracker {
public:
  CallRecorder(const Survey &Overview, const JitTrackers &Listeners,
               std::deque<JitCall> &Calls)
      : Overview(Overview), Listeners(Listeners), Calls(Calls) {}

  bool isRelevant(const FunctionDecl *Function) const override {
    return Overview.isRelevant(Function);
  }

  bool owns(const Place *Object) const override {
    return Creators.contains(Object);
  }

  void onBind(const Expr *E, Value &V, State &) override {
    auto PointTo = [&](StringRef Name) {
      if (const EntryPoint *Entry = entryPointNamed(Name))
        V = {.Kind = Value::Function,
             .Marked = EntryAddress,
             .Int = Entry - entryPoints().begin(),
             .Callee = V.Callee,
             .Source = E};
    };
    if (V.Callee && isa<DeclRefExpr>(E))
      return PointTo(nameOf(V.Callee));
    // As from dlsym(library, "cuLinkCreate"), or a project's own look-up.
    if (!V.Sym || V.Sym->Origin != E || V.Sym->Kind == Term::Unknown ||
        !E->getType()->isPointerType())
      return;
    if (std::optional<CallSyntax> Call = callSyntax(E))
      for (const Expr *Argument : Call->Arguments)
        if (const auto *Text =
                dyn_cast<StringLiteral>(Argument->IgnoreParenImpCasts());
            Text && Text->isOrdinary())
          PointTo(Text->getString());
  }

  bool evalUndeclared(const Expr *, StringRef Name, Value &V) override {
    if (!isOneOf(Name, {"CUDA_SUCCESS", "NVRTC_SUCCESS", "NVJITLINK_SUCCESS"}))
      return false;
    V = Value::number(0);
    return true;
  }

  bool trusts(const UnseenCall &Call, const State &S) const override {
    return guess::isToolkitFunction(Call.Name,
                                    S.Run->isLibrary(Call.Syntax.Function));
  }

  bool evalCall(const CallSyntax &Call, State &S, Outcomes &Out) override {
    Value Target = Call.Object ? Value() : read(Call.Callee, S);
    const EntryPoint *Entry = Target.has(EntryAddress)
                                  ? &entryPoints()[Target.Int]
                                  : Overview.entryPointOf(Call);
    // A wrapper that shows its own call of the entry point speaks for itself.
    if (!Entry || (Call.Function && isRelevant(Call.Function) &&
                   S.Run->calleeFor(Call.Function, S).Definition))
      return false;
    std::optional<unsigned> Leading = leadingArguments(*Entry, Call.Arguments);
    if (!Leading)
      return false;
    EntryCall Made{*Entry, Call.Whole,
                   Exprs(Call.Arguments).slice(*Leading, Entry->Arity)};
    if (Entry->isRecorded()) {
      Made.Record = record(Made, Call, S.frame().Where);
      Made.Record->FollowsSetup |= S.Run->IsOutOfTurn;
    }
    perform(Made, S, Out);
    return true;
  }

  void conclude(Engine &Run, const JitCalls &) override {
    for (JitCall *Call : llvm::make_second_range(Met))
      Call->IsConclusive = !Run.isExhausted() && !Call->FollowsSetup;
  }

private:
  JitCall *record(const EntryCall &Call, const CallSyntax &Written,
                  const Context *Where) {
    const EntryPoint &Entry = Call.Entry;
    JitCall *&Known = Met[{Call.Whole, Where}];
    if (Known && Known->Entry == &Entry)
      return Known;
    const Expr *Keys = Entry.Values >= 0 ? Call.Arguments[Entry.Keys] : nullptr;
    Calls.push_back({{},
                     &Entry,
                     Call.Whole,
                     Where,
                     llvm::to_vector<8>(Call.Arguments),
                     decidingCall(Written, Keys, Where)});
    return Known = &Calls.back();
  }

  void perform(EntryCall &Call, State &S, Outcomes &Out) {
    if (Call.Entry.Handle >= 0)
      Call.Handle = pointeeOf(Call.Arguments[Call.Entry.Handle], S);
    if (Call.Entry.createsHandle()) {
      Value Made = allocate(Call.Whole, Value::number(1), Value(), S);
      S.store(std::exchange(Call.Handle, Made.Target), Made);
      Creators[Call.Handle] = Call.Record;
    } else if (Call.Record) {
      Call.Record->Link = Creators.lookup(Call.Handle);
    }
    Call.Creator = Creators.lookup(Call.Handle);
    for (const auto &Each : Listeners)
      Each->onEntryPoint(Call, S);
    S.Run->spend(InvocationCost + S.frame().Where->Depth / 4);
    if (Call.Record)
      Call.Record->Invocations.push_back(Call.Seen);
    if (Call.Entry.Does == Role::Load || Call.Entry.Does == Role::UseLibrary)
      S.store(pointeeOf(Call.Arguments.front(), S), outputOf(Call.Whole, S));
    else if (Call.Entry.Does == Role::Complete && Call.Entry.Image >= 0)
      S.store(pointeeOf(Call.Arguments.back(), S), outputOf(Call.Whole, S));
    Value Status = outputOf(Call.Whole, S);
    if (!Call.MayFail)
      return bindResult(Call.Whole, Status, S);

    // A wrapper may report success in a way of its own.
    QualType Type = Call.Whole->getType();
    bool IsStatus =
        Type->isDependentType() ||
        (Type->isIntegralOrEnumerationType() && !Type->isBooleanType());
    State &Failing = Out.Normal.emplace_back(S);
    Failing.assume(Status, true);
    for (const auto &Each : Listeners)
      Each->onFailure(Call, Failing);
    bindResult(Call.Whole, IsStatus ? Status : S.unknown(Call.Whole), Failing);
    bindResult(Call.Whole, IsStatus ? Value::number(0) : S.unknown(Call.Whole),
               S);
    // A wrapper without a status can only throw or end the program.
    if (!IsStatus)
      Out.Thrown.push_back(Failing);
  }

  const Survey &Overview;
  const JitTrackers &Listeners;
  std::deque<JitCall> &Calls;
  llvm::DenseMap<std::pair<const Expr *, const Context *>, JitCall *> Met;
  llvm::DenseMap<const Place *, JitCall *> Creators;
};

} // namespace

std::unique_ptr<JitTracker> recordCalls(const Survey &Overview,
                                        const JitTrackers &Listeners,
                                        std::deque<JitCall> &Calls) {
  return std::make_unique<CallRecorder>(Overview, Listeners, Calls);
}

} // namespace cudalint::jit
