// Decides what a call is: a JIT entry point, a library function that the model
// knows, a function of the user's to enter, or code that cannot be seen.
#include "checks/analysis/jit/Interpreter.h"

#include "clang/AST/Attr.h"

using namespace clang;

namespace cudalint::jit {

constexpr unsigned MaxCallDepth = 12;
/// Limits on entering functions that have no visible part in JIT work.
constexpr unsigned MaxHelperDepth = 4;
constexpr unsigned MaxHelperBlocks = 80;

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
  const EntryPoint *Entry = nullptr;
  if (!Call.Function && !Call.Object) {
    Value Target = read(Call.Callee, S);
    Entry = Target.Entry;
    if (isa<CallExpr>(Call.Whole))
      Call.Function = Target.Callee;
  }
  if (!Entry)
    Entry = Overview.entryPointOf(Call);
  const FunctionDecl *Definition = definitionToEnter(Call.Function);
  // A wrapper that shows its own call of the entry point speaks for itself.
  if (Entry && !(Definition && Overview.matters(Definition)))
    if (std::optional<unsigned> Leading =
            leadingArguments(*Entry, Call.Arguments))
      return callEntryPoint(*Entry, Call,
                            Exprs(Call.Arguments).slice(*Leading, Entry->Arity),
                            std::move(S), Out);

  pinBesideKey(Call.Arguments, S);
  if (Call.Object && isMemberwiseAssignment(Call.Function) &&
      Call.Arguments.size() == 1) {
    const Place *To = objectOf(Call.Object, S);
    initialize(To, Call.Arguments[0]->getType(), Call.Arguments[0], S);
    bind(Call.Whole, Value::pointer(To), S);
    Out.Normal.push_back(std::move(S));
  } else if (Call.Function && callLibrary(Call, S)) {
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
  if (!Code ||
      (!Matters && (Code->HasErrors || Code->Graph->size() > MaxHelperBlocks)))
    return nullptr;
  return Definition;
}

Interpreter::Outcomes Interpreter::enter(const FunctionDecl *Definition,
                                         const CallSyntax &Call,
                                         const Place *This, State S) {
  Frame Callee{World.context(Current.Where, Call.Whole, Definition),
               Bodies.get(Definition, Definition->getBody()), This,
               Call.Whole ? World.temporary(Call.Whole, Current.Where)
                          : nullptr,
               Current.HelperDepth + !Overview.matters(Definition)};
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
  Outcomes Ends = run(Callee, std::move(S));
  for (State &End : Ends.Normal)
    End.LeftBy = LeftBy;
  for (States *Paths : {&Ends.Normal, &Ends.Thrown}) {
    for (State &End : *Paths) {
      End.dropLocalsOf(Callee.Where);
      End.Running = Suspended;
    }
    mergeStates(*Paths);
  }
  return Ends;
}

/// Destructors matter only in that one may show the log, so they all run as the
/// function ends, and their other effects are dropped.
void Interpreter::destroyGuards(State &S) {
  if (S.Failures.empty())
    return;
  for (const Place *Guard : std::exchange(S.Running.Guards, {})) {
    const CXXDestructorDecl *Destructor =
        Guard->Type->getAsCXXRecordDecl()->getDestructor();
    if (!Destructor || !Destructor->isUserProvided())
      continue;
    if (const FunctionDecl *Definition = definitionToEnter(Destructor)) {
      State Copy = S;
      Copy.Result = Value();
      enter(Definition, {}, Guard, std::move(Copy));
    } else if (standardClassName(Guard->Type).empty()) {
      noteReachable(Value::pointer(Guard), S);
    }
  }
}

/// Whether a function that never returns may still reach a handler.
static bool mayThrow(const FunctionDecl *Function) {
  const auto *Type = Function->getType()->getAs<FunctionProtoType>();
  return !Function->isExternC() && Type &&
         !isNoexceptExceptionSpec(Type->getExceptionSpecType());
}

void Interpreter::callUnseen(const CallSyntax &Call, State S, Outcomes &Out) {
  bool GetsStatus = llvm::any_of(Call.Arguments, [&](const Expr *Argument) {
    const Term *Given = read(Argument, S).Sym;
    return llvm::any_of(S.Failures, [&](const Failure &Pending) {
      return Pending.Status == Given;
    });
  });
  Value Result = exposeArguments(Call, S);
  // As from dlsym(library, "cuLinkCreate"), or a project's own look-up.
  for (const Expr *Argument : Call.Arguments)
    if (const auto *Text =
            dyn_cast<StringLiteral>(Argument->IgnoreParenImpCasts()))
      if (Text->isOrdinary() && Call.Whole->getType()->isPointerType())
        if (const EntryPoint *Entry = entryPointNamed(Text->getString()))
          Result = {.Kind = Value::Function, .Entry = Entry};
  if (Call.Whole->isGLValue() && !Call.Whole->isTypeDependent()) {
    // Streams and builders return their first operand; others return memory
    // that is not the caller's.
    const Expr *First = Call.Object || Call.Arguments.empty()
                            ? Call.Object
                            : Call.Arguments.front();
    bool Chains = First && First->isGLValue() && isLibrary(Call.Function) &&
                  isAggregate(First->getType()) &&
                  AST.hasSameType(First->getType(), Call.Whole->getType());
    bind(Call.Whole,
         Chains ? valueOf(First, S) : Value::pointer(World.pointee(Result)), S);
  } else {
    bindResult(Call.Whole, Result, S);
  }

  if (Call.Function && Call.Function->isNoReturn()) {
    S.LeftBy = Call.Whole;
    if (mayThrow(Call.Function))
      Out.Thrown.push_back(std::move(S));
    else
      endPath(S, /*ProgramEnds=*/true);
    return;
  }
  if (GetsStatus && !isLibrary(Call.Function) && AST.getLangOpts().CPlusPlus)
    Out.Thrown.push_back(S);
  Out.Normal.push_back(std::move(S));
}

const Term *Interpreter::contentOf(const Value &V, const State &S) {
  if (!V.Target)
    return World.termOf(V);
  // An element with a value of its own is an object, such as a string.
  return World.termOf(
      S.load(S.Cells.lookup(V.Target).Sym ? V.Target : V.Target->buffer()));
}

/// Whether an object of this type may keep a pointer that it was given.
static bool mayKeepPointers(QualType Type) {
  StringRef Name = standardClassName(Type);
  return !Type->isArithmeticType() && !Type->isEnumeralType() &&
         Name != "basic_string" && !Name.contains("stream");
}

/// Whether a callee can change what an argument designates or points to.
static bool isWritable(const Expr *Argument) {
  QualType Type = Argument->getType();
  if (Type->isPointerType())
    return !Type->getPointeeType().isConstQualified();
  return !Type.isConstQualified();
}

/// Whether equal arguments give equal results, as far as the options of one
/// call are concerned: `if (debug()) keys...; if (debug()) values...`.
static bool isQuestion(const CallSyntax &Call) {
  if (!Call.Function || !Call.Whole->getType()->isScalarType())
    return false;
  const auto *Method = dyn_cast<CXXMethodDecl>(Call.Function);
  if (Call.Object)
    return Method && Method->isConst();
  return Call.Whole->getType()->isBooleanType() ||
         nameOf(Call.Function) == "getenv";
}

Value Interpreter::exposeArguments(const CallSyntax &Call, State &S) {
  StringRef Name = Call.Callee ? spelledName(Call.Callee, AST) : "";
  bool IsLibrary = isLibrary(Call.Function);
  bool IsToolkit = isToolkitName(Name) &&
                   (IsLibrary || !Name.contains_insensitive("log") ||
                    Name.ends_with("Size") || Name.ends_with("InfoLog"));
  bool IsStandard =
      IsLibrary && !IsToolkit &&
      (Call.Function->isExternC() || Call.Function->isInStdNamespace() ||
       (isa<CXXMethodDecl>(Call.Function) &&
        cast<CXXMethodDecl>(Call.Function)->getParent()->isInStdNamespace()));
  if (!IsLibrary && !IsToolkit && Call.Callee)
    noteUnseenCall(Call.Function, S);

  llvm::SmallVector<const Expr *, 8> Operands;
  if (Call.Object)
    Operands.push_back(Call.Object);
  else if (Call.Callee && !Call.Function)
    Operands.push_back(Call.Callee);
  size_t FirstArgument = Operands.size();
  llvm::append_range(Operands, Call.Arguments);

  Term Result{.Kind = IsStandard ? Term::Derived : Term::Opaque,
              .Origin = Call.Whole};
  if (namesBinaryImage(Name))
    Result.Image = ImageKind::Binary;
  PlaceSet Changed, Given;
  for (size_t Index = 0; Index < Operands.size(); ++Index) {
    const Expr *Operand = Operands[Index];
    if (const auto *Member = dyn_cast<MemberExpr>(Operand->IgnoreParens());
        Member && isa<CXXMethodDecl>(Member->getMemberDecl()))
      Operand = Member->getBase();
    Value V = read(Operand, S);
    Value Address = Operand->isGLValue() && !Operand->getType()->isArrayType()
                        ? valueOf(Operand, S)
                        : V;
    Result.Operands.push_back(contentOf(V, S));
    bool IsClosure = Operand->getType()->getAsCXXRecordDecl() &&
                     Operand->getType()->getAsCXXRecordDecl()->isLambda();
    if (!IsToolkit)
      noteReachable(V, S, /*IncludeHandles=*/!IsStandard || IsClosure ||
                              Call.Callee == Call.Object);
    if (V.Target)
      Given.insert(V.Target);
    if (V.Sym)
      Given.insert_range(V.Sym->Holds);
    // The arguments of printf are only read; those of scanf are not.
    bool IsPrinted = Call.Function && Name.contains("printf") &&
                     Index >= FirstArgument + Call.Function->getNumParams();
    bool IsCalled = Operand == Call.Callee;
    if (IsPrinted || (!isWritable(Operand) && !IsClosure && !IsCalled))
      continue;
    if ((IsStandard && !IsClosure && !IsCalled) || IsToolkit) {
      if (Address.Target && !(IsToolkit && Makers.contains(Address.Target)))
        Changed.insert(Operand->isGLValue() &&
                               !Operand->getType()->isArrayType()
                           ? Address.Target
                           : Address.Target->buffer());
      else if (Address.Sym && Operand->getType()->isPointerType())
        Changed.insert(World.pointee(Address)->buffer());
    } else {
      S.collectReachable(Address, Changed);
    }
  }

  if (isQuestion(Call) && Changed.empty() && Given.size() <= 1) {
    const Term *Subject = nullptr;
    for (const Term *Operand : Result.Operands)
      Subject = Subject ? World.operation(BO_Comma, Subject, Operand) : Operand;
    if (!Call.Whole->getType()->isPointerType() || !Call.Object)
      return Value::symbol(World.answer(Call.Function, Subject));
  }
  Given.insert_range(Changed);
  for (const Place *Object : Changed) {
    if (Object->root()->Kind == Place::Temporary && !Object->root()->Owner)
      continue; // A string literal.
    Term Content = Result;
    QualType Type = Object->Type;
    if (Type.isNull()
            ? !IsStandard && !IsToolkit
            : !IsToolkit && mayKeepPointers(AST.getBaseElementType(Type)))
      Content.Holds.assign(Given.begin(), Given.end());
    S.store(Object, Value::symbol(World.make(std::move(Content))));
  }
  if (!IsToolkit && mayKeepPointers(Call.Whole->getType()))
    Result.Holds.assign(Given.begin(), Given.end());
  return Value::symbol(World.make(std::move(Result)));
}

} // namespace cudalint::jit
