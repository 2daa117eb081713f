// Calls that are not entered. The callee may read and change whatever it can
// reach, except that libraries are trusted to keep to their arguments.
#include "analysis/jit/Interpreter.h"

using namespace clang;

namespace cudalint::jit {

/// Whether a function that never returns may still reach a handler.
static bool mayThrow(const FunctionDecl *Function) {
  const auto *Type = Function->getType()->getAs<FunctionProtoType>();
  return !Function->isExternC() && Type &&
         !isNoexceptExceptionSpec(Type->getExceptionSpecType());
}

void Interpreter::callUnseen(const CallSyntax &Call, State S, Outcomes &Out) {
  // A failed status is among the few unknown values known not to be zero.
  bool GetsStatus = llvm::any_of(Call.Arguments, [&](const Expr *Argument) {
    Value Given = read(Argument, S);
    return !S.Failures.empty() && Given.Sym && S.truthOf(Given) == true;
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
    bool Chains = !isOneOf(nameOf(Call.Function), {"min", "max", "clamp"}) &&
                  First && First->isGLValue() && isLibrary(Call.Function) &&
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
    return Method && Method->isConst() &&
           Call.Whole->getType()->isIntegralOrEnumerationType();
  return Call.Whole->getType()->isBooleanType() ||
         nameOf(Call.Function) == "getenv";
}

static bool isClosure(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->isLambda();
}

/// What an unseen call is given.
struct Interpreter::Exposure {
  enum Owners { User, Standard, Toolkit };

  Owners Owner = User;
  Term Result;
  PlaceSet Given, Changed;
};

void Interpreter::expose(const Expr *Operand, bool MayWrite, bool IsCalled,
                         Exposure &Call, State &S) {
  QualType Type = Operand->getType();
  Value V = read(Operand, S);
  Call.Result.Operands.push_back(contentOf(V, S));
  if (V.Target)
    Call.Given.insert(V.Target);
  if (V.Sym)
    Call.Given.insert_range(V.Sym->Holds);
  bool RunsUserCode =
      Call.Owner == Exposure::User || IsCalled || isClosure(Type);
  if (Call.Owner != Exposure::Toolkit)
    noteReachable(V, S, /*IncludeHandles=*/RunsUserCode);

  bool IsObject = Operand->isGLValue() && !Type->isArrayType();
  Value Address = IsObject ? valueOf(Operand, S) : V;
  // A span gives access to its elements, even if it is constant.
  if (isOptionSpan(Type->isPointerType() ? Type->getPointeeType() : Type))
    return S.collectReachable(V, Call.Changed);
  if (!IsCalled && !isClosure(Type) && !(MayWrite && isWritable(Operand)))
    return;
  if (RunsUserCode && Call.Owner != Exposure::Toolkit) {
    S.collectReachable(Address, Call.Changed);
  } else if (Address.Target || Type->isPointerType()) {
    const Place *Target = World.pointee(Address);
    if (!Makers.contains(Target))
      Call.Changed.insert(IsObject ? Target : Target->buffer());
  }
}

/// The object of a member function that could not be resolved, or else the
/// callee.
static const Expr *objectOfCallee(const Expr *Callee) {
  const auto *Method = dyn_cast<MemberExpr>(Callee->IgnoreParens());
  if (Method && isa<CXXMethodDecl>(Method->getMemberDecl()))
    return Method->getBase();
  const auto *Overloads =
      dyn_cast<UnresolvedMemberExpr>(Callee->IgnoreParens());
  return Overloads && !Overloads->isImplicitAccess() ? Overloads->getBase()
                                                     : Callee;
}

static bool isStandard(const FunctionDecl *Function) {
  for (const DeclContext *Scope = Function->getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (Scope->isStdNamespace())
      return true;
  return Function->isExternC();
}

Value Interpreter::exposeArguments(const CallSyntax &Call, State &S) {
  StringRef Name = Call.Callee ? spelledName(Call.Callee, AST) : "";
  bool IsLibrary = isLibrary(Call.Function);
  Exposure Exposed;
  // A project's nvrtcPrintLog is not the toolkit's.
  if (isToolkitName(Name) &&
      (IsLibrary || !Name.contains_insensitive("log") ||
       Name.ends_with("Size") || Name.ends_with("InfoLog")))
    Exposed.Owner = Exposure::Toolkit;
  else if (IsLibrary && isStandard(Call.Function))
    Exposed.Owner = Exposure::Standard;
  else if (!IsLibrary && Call.Callee)
    noteUnseenCall(Call.Function, S);
  Term &Result = Exposed.Result;
  Result = {.Kind = Exposed.Owner == Exposure::Standard ? Term::Derived
                                                        : Term::Opaque,
            .Origin = Call.Whole,
            .Image = namesBinaryImage(Name) ? ImageKind::Binary
                                            : ImageKind::Unknown};
  if (Exposed.Owner == Exposure::Standard || isFormatter(Call.Function))
    Result.Pieces = composeText(Call, S);
  if (Exposed.Owner == Exposure::Standard) {
    Result.IsUnterminated = leavesUnterminated(Call, S);
    Result.IsFileSize = isOneOf(Name, {"tellg", "ftell", "ftello", "ftello64",
                                       "lseek", "lseek64", "file_size"});
  }
  if (Exposed.Owner != Exposure::Toolkit && Result.Pieces.empty())
    noteCapabilityGiven(Call, S);

  if (Call.Object) {
    expose(Call.Object, true, Call.Object == Call.Callee, Exposed, S);
  } else if (Call.Callee && !Call.Function) {
    expose(objectOfCallee(Call.Callee), true, true, Exposed, S);
    const auto *Own = dyn_cast<UnresolvedMemberExpr>(Call.Callee);
    if (Own && Own->isImplicitAccess()) {
      noteReachable(evaluateThis(S), S);
      S.collectReachable(evaluateThis(S), Exposed.Changed);
    }
  }
  for (auto [Index, Argument] : llvm::enumerate(Call.Arguments)) {
    // The arguments of printf are only read; those of scanf are not.
    bool IsPrinted = isFormatter(Call.Function) ||
                     (Call.Function && Name.contains("printf") &&
                      Index >= Call.Function->getNumParams());
    expose(Argument, !IsPrinted, false, Exposed, S);
  }
  Spent += Exposed.Changed.size();
  loseTrackOfLoans(Exposed.Changed, S);

  if (isQuestion(Call) && Exposed.Changed.empty()) {
    const Term *Subject = nullptr;
    for (const Term *Operand : Result.Operands)
      Subject = Subject ? World.operation(BO_Comma, Subject, Operand) : Operand;
    // A stream's position, as a number or less another.
    bool IsFileSize = Subject && llvm::all_of(Result.Operands,
                                              std::mem_fn(&Term::IsFileSize));
    return Value::symbol(World.answer(Call.Function, Subject, IsFileSize));
  }
  Exposed.Given.insert_range(Exposed.Changed);
  ArrayRef<const Place *> Held;
  if (Exposed.Owner != Exposure::Toolkit)
    Held = World.holding(Exposed.Given.getArrayRef());
  for (const Place *Object : Exposed.Changed) {
    if (Object->root()->Kind == Place::Temporary && !Object->root()->Owner)
      continue; // A string literal.
    Term Content = Result;
    if (Object->Type.isNull()
            ? Exposed.Owner == Exposure::User
            : mayKeepPointers(AST.getBaseElementType(Object->Type)))
      Content.Holds = Held;
    S.store(Object, Value::symbol(World.make(std::move(Content))));
  }
  if (Call.Whole->getType().isNull() || mayKeepPointers(Call.Whole->getType()))
    Result.Holds = Held;
  return Value::symbol(World.make(std::move(Result)));
}

} // namespace cudalint::jit
