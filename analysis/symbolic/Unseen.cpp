// Calls that are not entered. The callee may read and change whatever it can
// reach, except that libraries are trusted to keep to their arguments.
#include "analysis/NameGuesses.h"
#include "analysis/symbolic/Evaluate.h"

using namespace clang;

namespace cudalint::symbolic {

/// \p Function is null if it is unknown.
static bool mayThrow(const FunctionDecl *Function) {
  if (!Function)
    return true;
  const auto *Type = Function->getType()->getAs<FunctionProtoType>();
  return !Function->isExternC() && Type &&
         !isNoexceptExceptionSpec(Type->getExceptionSpecType());
}

void callUnseen(const CallSyntax &Call, State S, Outcomes &Out) {
  // A failed status is among the few unknown values known not to be zero.
  bool GetsStatus = llvm::any_of(Call.Arguments, [&](const Expr *Argument) {
    Value Given = read(Argument, S);
    return Given.Sym && S.truthOf(Given) == true;
  });
  Value Result = exposeArguments(Call, S);
  if (Call.Whole->isGLValue() && !Call.Whole->isTypeDependent()) {
    // Streams and builders return their first operand; others return memory
    // that is not the caller's.
    const Expr *First = Call.Object || Call.Arguments.empty()
                            ? Call.Object
                            : Call.Arguments.front();
    bool Chains = !isOneOf(nameOf(Call.Function), {"min", "max", "clamp"}) &&
                  First && First->isGLValue() &&
                  S.Run->isLibrary(Call.Function) &&
                  isAggregate(First->getType()) &&
                  S.ast().hasSameType(First->getType(), Call.Whole->getType());
    bind(Call.Whole,
         Chains ? valueOf(First, S) : Value::pointer(S.pointee(Result)), S);
  } else {
    bindResult(Call.Whole, Result, S);
  }

  if (Call.Function && Call.Function->isNoReturn()) {
    S.LeftBy = Call.Whole;
    if (mayThrow(Call.Function))
      Out.Thrown.push_back(std::move(S));
    else
      S.Run->notify(&Tracker::onPathEnd, S, PathEnd::EndsProgram);
    return;
  }
  if ((GetsStatus && !S.Run->isLibrary(Call.Function) &&
       S.ast().getLangOpts().CPlusPlus && S.Run->ask(&Tracker::isFailing, S)) ||
      (S.Run->IsWide && S.Run->isInTry(Call.Whole) && mayThrow(Call.Function)))
    Out.Thrown.push_back(S);
  Out.Normal.push_back(std::move(S));
}

/// Whether an object of this type may keep a pointer that it was given.
static bool mayKeepPointers(QualType Type) {
  StringRef Name = standardClassName(Type);
  return !Type->isArithmeticType() && !Type->isEnumeralType() &&
         Name != "basic_string" && !Name.contains("stream");
}

/// Whether equal arguments give equal results, as far as one run is concerned:
/// `if (debug()) open(); ... if (debug()) close();`.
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

bool holdsKeysOrValues(QualType Container) {
  QualType Element = firstTypeArgument(Container->getAsCXXRecordDecl());
  return !Element.isNull() &&
         (Element->isEnumeralType() || Element->isVoidPointerType());
}

bool isFollowedSpan(QualType Type) {
  return standardClassName(Type) == "span" && holdsKeysOrValues(Type);
}

namespace {
/// What an unseen call is given.
struct Exposure : UnseenCall {
  PlaceSet Given, Changed;
};
} // namespace

static void expose(const Expr *Operand, bool MayWrite, bool IsCalled,
                   Exposure &Call, State &S) {
  QualType Type = Operand->getType();
  Value V = read(Operand, S);
  Call.Result.Operands.push_back(contentOf(V, S));
  if (V.Target)
    Call.Given.insert(V.Target);
  if (V.Sym)
    Call.Given.insert_range(V.Sym->Holds);
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  IsCalled |= Class && Class->isLambda();
  bool RunsUserCode = Call.Owner == Exposure::User || IsCalled;
  if (Call.Owner != Exposure::Trusted)
    S.Run->notify(&Tracker::onEscape, V, RunsUserCode, S);

  bool IsObject = Operand->isGLValue() && !Type->isArrayType();
  Value Address = IsObject ? valueOf(Operand, S) : V;
  // A span gives access to its elements, even if it is constant.
  if (isFollowedSpan(objectType(Operand)))
    return S.collectReachable(V, Call.Changed);
  if (!IsCalled && (!MayWrite || objectType(Operand).isConstQualified()))
    return;
  if (RunsUserCode && Call.Owner != Exposure::Trusted) {
    S.collectReachable(Address, Call.Changed);
  } else if (Address.Target || Type->isPointerType()) {
    const Place *Target = S.pointee(Address);
    if (!S.Run->ask(&Tracker::owns, Target))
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

Value exposeArguments(const CallSyntax &Call, State &S) {
  for (const Expr *Argument : Call.Arguments)
    runOutOfTurn(Call, Argument, S);
  StringRef Name = Call.Callee ? spelledName(Call.Callee, S.ast()) : "";
  Exposure Exposed{{Call, Name}};
  if (S.Run->ask(&Tracker::trusts, Exposed, S))
    Exposed.Owner = Exposure::Trusted;
  else if (S.Run->isLibrary(Call.Function) &&
           (Call.Function->isExternC() ||
            outermostNamespace(Call.Function) == "std"))
    Exposed.Owner = Exposure::Standard;
  Term &Result = Exposed.Result;
  Result.Kind =
      Exposed.Owner == Exposure::Standard ? Term::Derived : Term::Opaque;
  Result.Origin = Call.Whole;
  Result.Cause = S.Run->Skipping;
  S.Run->notify(&Tracker::onUnseenCall, Exposed, S);

  if (Call.Object) {
    expose(Call.Object, /*MayWrite=*/true,
           /*IsCalled=*/Call.Object == Call.Callee, Exposed, S);
  } else if (Call.Callee && !Call.Function) {
    expose(objectOfCallee(Call.Callee), /*MayWrite=*/true, /*IsCalled=*/true,
           Exposed, S);
    const auto *Own = dyn_cast<UnresolvedMemberExpr>(Call.Callee);
    if (Own && Own->isImplicitAccess()) {
      escape(thisPointer(S), S);
      S.collectReachable(thisPointer(S), Exposed.Changed);
    }
  }
  for (auto [Index, Argument] : llvm::enumerate(Call.Arguments)) {
    // The arguments of printf are only read; those of scanf are not.
    bool IsPrinted = isFormatter(Call.Function) ||
                     (Call.Function && guess::printsArguments(Name) &&
                      Index >= Call.Function->getNumParams());
    expose(Argument, /*MayWrite=*/!IsPrinted, /*IsCalled=*/false, Exposed, S);
  }
  S.Run->spend(Exposed.Changed.size());
  S.Run->scan(Exposed.Given.size());
  S.Run->notify(&Tracker::onOverwrite, Exposed.Changed, S);

  if (isQuestion(Call) && Exposed.Changed.empty()) {
    const Term *Subject = nullptr;
    for (const Term *Operand : Result.Operands)
      Subject =
          Subject ? S.World->operation(BO_Comma, Subject, Operand) : Operand;
    return Value::symbol(S.World->answer(Call.Function, Subject, Result.Cause));
  }
  Exposed.Given.insert_range(Exposed.Changed);
  ArrayRef<const Place *> Held;
  if (Exposed.Owner != Exposure::Trusted)
    Held = S.World->holding(Exposed.Given.getArrayRef());
  for (const Place *Object : Exposed.Changed) {
    if (Object->root()->Kind == Place::Temporary && !Object->root()->Owner)
      continue; // A string literal.
    Term Content = Result;
    if (Object->Type.isNull()
            ? Exposed.Owner == Exposure::User
            : mayKeepPointers(S.ast().getBaseElementType(Object->Type)))
      Content.Holds = Held;
    S.store(Object, S.symbol(std::move(Content)));
  }
  if (Call.Whole->getType().isNull() || mayKeepPointers(Call.Whole->getType()))
    Result.Holds = Held;
  return S.symbol(std::move(Result));
}

bool isInVisibleGlobal(const Place *Part, const State &S) {
  const auto *Global = dyn_cast_or_null<VarDecl>(Part->root()->Decl);
  return Global && Global->hasGlobalStorage() && !Global->isStaticLocal() &&
         (Global->isExternallyVisible() ||
          S.Run->Code.References.usersOf(Global).size() > 1);
}

bool outlivesRoot(const Place *Object, const State &S) {
  auto IsOutside = [&](const Place *Part) {
    return Part->root()->Kind == Place::Foreign || isInVisibleGlobal(Part, S);
  };
  if (IsOutside(Object))
    return true;
  if (Object->root()->Owner)
    return false;
  PlaceSet Reached;
  S.collectReachable(S.Result, Reached);
  S.Run->scan(S.Cells.outside().size());
  S.Cells.outside().forEach([&](const Place *Where, const Value &V) {
    if (IsOutside(Where))
      S.collectReachable(V, Reached);
  });
  return llvm::any_of(Reached, std::bind_front(&Place::overlaps, Object));
}

} // namespace cudalint::symbolic
