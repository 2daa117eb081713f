// Decides what a call is: a JIT entry point, a library function that the model
// knows, a function of the user's to enter, or code that cannot be seen.
#include "analysis/jit/Interpreter.h"

using namespace clang;

namespace cudalint::jit {

constexpr unsigned MaxCallDepth = 12;
/// Limits on entering functions that have no visible part in JIT work.
constexpr unsigned MaxHelperDepth = 4;
constexpr unsigned MaxHelperBlocks = 80;
constexpr unsigned MaxHelperCost = 4000;

bool Interpreter::isLibrary(const FunctionDecl *Function) const {
  return Function && (Function->getBuiltinID() ||
                      !P.isUserCode(Function->getFirstDecl()->getLocation()));
}

static bool isMemberwiseAssignment(const FunctionDecl *Function) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Function);
  return Method && !Method->isUserProvided() &&
         (Method->isCopyAssignmentOperator() ||
          Method->isMoveAssignmentOperator());
}

void Interpreter::call(CallSyntax Call, State S, Outcomes &Out) {
  if (nameOf(Call.Function) == "invoke" && Call.Function->isInStdNamespace() &&
      !Call.Arguments.empty() && read(Call.Arguments[0], S).Entry) {
    Call.Callee = Call.Arguments[0];
    Call.Function = nullptr;
    Call.Arguments.erase(Call.Arguments.begin());
  }
  const EntryPoint *Entry = nullptr;
  if (!Call.Function && !Call.Object) {
    Value Target = read(Call.Callee, S);
    Entry = Target.Entry;
    if (isa<CallExpr>(Call.Whole))
      Call.Function = Target.Callee;
  }
  if (!Entry)
    Entry = Overview.entryPointOf(Call);
  const FunctionDecl *Definition =
      isFormatter(Call.Function) ? nullptr : definitionToEnter(Call.Function);
  // A wrapper that shows its own call of the entry point speaks for itself.
  if (Entry && !(Definition && Overview.matters(Definition)))
    if (std::optional<unsigned> Leading =
            leadingArguments(*Entry, Call.Arguments))
      return callEntryPoint(*Entry, Call,
                            Exprs(Call.Arguments).slice(*Leading, Entry->Arity),
                            std::move(S), Out);

  pinBesideKey(Call.Arguments, S);
  S.SortsImages |= testsKindOfImage(Call, spelledName(Call.Callee, AST));
  if (Call.Object && isMemberwiseAssignment(Call.Function) &&
      Call.Arguments.size() == 1) {
    const Place *To = objectOf(Call.Object, S);
    initialize(To, Call.Arguments[0]->getType(), Call.Arguments[0], S);
    bind(Call.Whole, Value::pointer(To), S);
    Out.Normal.push_back(std::move(S));
  } else if (callQuery(Call, S) ||
             (Call.Function ? callLibrary(Call, S)
                            : appendUnresolved(Call, S))) {
    Out.Normal.push_back(std::move(S));
  } else if (Definition) {
    const Place *This = Call.Object ? objectOf(Call.Object, S) : nullptr;
    Outcomes Ends = enter(Definition, Call, This, std::move(S));
    for (State &End : Ends.Normal) {
      Value Result = std::exchange(End.Result, Value());
      bind(Call.Whole,
           Result.Kind == Value::Unset ? World.unknown(Call.Whole) : Result,
           End);
      Out.Normal.push_back(std::move(End));
    }
    std::ranges::move(Ends.Thrown, std::back_inserter(Out.Thrown));
  } else {
    noteRecursion(Call.Function, S);
    callUnseen(Call, std::move(S), Out);
  }
}

/// Whether a constructor builds a base of the running one's object, or all of
/// it by delegation.
static bool sharesObject(const CXXConstructExpr *Construct) {
  return Construct->getConstructionKind() != CXXConstructionKind::Complete;
}

void Interpreter::construct(const CXXConstructExpr *Construct, State S,
                            Outcomes &Out) {
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  CallSyntax Call{Construct, nullptr, nullptr, Constructor};
  llvm::append_range(Call.Arguments, Construct->arguments());
  pinBesideKey(Call.Arguments, S);
  QualType Type = Construct->getType();
  bool IsShared = sharesObject(Construct) && Current.This;
  const FunctionDecl *Definition =
      Type->isArrayType() ? nullptr : definitionToEnter(Constructor);
  bool IsPlainCopy = Constructor->isCopyOrMoveConstructor() &&
                     (!Constructor->isUserProvided() || !Definition);
  Value Blank =
      Construct->requiresZeroInitialization() ? Value::number(0) : Value();

  if (IsPlainCopy && isAggregate(Type) && !IsShared) {
    const Place *Copy = newTemporary(Construct, Value(), S);
    initialize(Copy, Type, Call.Arguments[0], S);
    bind(Construct, Value::pointer(Copy), S);
  } else if (Constructor->isTrivial() && Call.Arguments.empty()) {
    bindResult(Construct, Blank, S);
  } else if (Definition && !isContainer(Type)) {
    const Place *This =
        IsShared ? Current.This : newTemporary(Construct, Blank, S);
    Outcomes Ends = enter(Definition, Call, This, std::move(S));
    for (State &End : Ends.Normal) {
      bind(Construct, Value::pointer(This), End);
      Out.Normal.push_back(std::move(End));
    }
    std::ranges::move(Ends.Thrown, std::back_inserter(Out.Thrown));
    return;
  } else if (!constructLibraryObject(Construct, S)) {
    Value Made = exposeArguments(Call, S);
    if (IsShared)
      S.store(Current.This, Made);
    bindResult(Construct, Made, S);
  }
  Out.Normal.push_back(std::move(S));
}

const FunctionDecl *
Interpreter::definitionToEnter(const FunctionDecl *Function) {
  const FunctionDecl *Definition = nullptr;
  if (!Function || !Function->hasBody(Definition) || !Definition->getBody() ||
      Definition->isDependentContext() ||
      !P.isUserCode(Definition->getLocation()))
    return nullptr;
  bool Matters = Overview.matters(Definition);
  // An override may do what the visible body does not.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Definition))
    if (Method->isVirtual() && !Matters && !isa<CXXDestructorDecl>(Method))
      return nullptr;
  unsigned Depth = 0;
  for (const Context *Where = Current.Where; Where; Where = Where->Caller)
    if (Where->Function == Definition || ++Depth > MaxCallDepth)
      return nullptr;
  if (!Matters && (Current.HelperDepth >= MaxHelperDepth || Spent > Budget / 4))
    return nullptr;
  const Body *Code = Bodies.get(Definition, Definition->getBody());
  if (!Code || (!Matters && (Code->HasErrors || Code->Cost > MaxHelperCost ||
                             Code->Graph->size() > MaxHelperBlocks)))
    return nullptr;
  return Definition;
}

Interpreter::Outcomes Interpreter::enter(const FunctionDecl *Definition,
                                         const CallSyntax &Call,
                                         const Place *This, State S) {
  Frame Callee{World.context(Current.Where, Call.Whole, Definition),
               Bodies.get(Definition, Definition->getBody()),
               This,
               Call.Whole ? World.temporary(Call.Whole, Current.Where)
                          : nullptr,
               Current.HelperDepth + !Overview.matters(Definition),
               loopDepth(S)};
  for (auto [Index, Argument] : llvm::enumerate(Call.Arguments)) {
    if (Index >= Definition->getNumParams()) {
      noteReachable(read(Argument, S), S);
      continue;
    }
    const ParmVarDecl *Parameter = Definition->getParamDecl(Index);
    initialize(World.variable(Parameter, Callee.Where), Parameter->getType(),
               Argument, S);
  }
  Activation Suspended = std::exchange(S.Running, Activation());
  const Stmt *LeftBy = S.LeftBy;
  unsigned Before = Spent;
  Outcomes Ends = run(Callee, std::move(S));
  Callee.Code->Cost = std::max(Callee.Code->Cost, Spent - Before);
  for (State &End : Ends.Normal)
    End.LeftBy = LeftBy;
  for (States *Paths : {&Ends.Normal, &Ends.Thrown}) {
    for (State &End : *Paths) {
      End.dropLocalsOf(Callee.Where);
      End.Running = Suspended;
    }
    mergePaths(*Paths);
  }
  return Ends;
}

} // namespace cudalint::jit
