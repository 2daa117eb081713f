// Code of the user's that a call runs without naming it: an override, a lambda
// that is handed over, or the constructor behind std::make_unique().
#include "analysis/symbolic/Evaluate.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::symbolic {

static bool callsStandard(const CallSyntax &Call, StringRef Name) {
  return nameOf(Call.Function) == Name && Call.Function->isInStdNamespace();
}

static const CXXRecordDecl *classMadeBy(const CallSyntax &Call) {
  if (!callsStandard(Call, "make_unique") &&
      !callsStandard(Call, "make_shared"))
    return nullptr;
  QualType Made = firstTypeArgument(Call.Function);
  return Made.isNull() || Made->isArrayType() ? nullptr : classOf(Made);
}

/// The call operator, if \p E is a lambda and not a generic one.
static const CXXMethodDecl *lambdaIn(const Expr *E) {
  const CXXRecordDecl *Class = classOf(E->getType());
  return Class && Class->isLambda() && !Class->isGenericLambda()
             ? Class->getLambdaCallOperator()
             : nullptr;
}

/// Makes \p Call one of its argument \p Position, with the arguments after it.
static void callArgument(CallSyntax &Call, size_t Position) {
  Call.Callee = Call.Arguments[Position];
  Call.Function = lambdaIn(Call.Callee);
  Call.Object = Call.Function ? Call.Callee : nullptr;
  Call.Arguments.erase(Call.Arguments.begin(), &Call.Arguments[Position] + 1);
}

/// The class of a whole object that the path has created, or null.
static const CXXRecordDecl *dynamicClassOf(const Place *Object,
                                           const State &S) {
  // An object has another class while it is built or destroyed.
  for (const Context *Where = S.frame().Where; Where; Where = Where->Caller)
    if (isa_and_nonnull<CXXConstructorDecl, CXXDestructorDecl>(Where->Function))
      return nullptr;
  if (!Object->Parent)
    return classOf(Object->Type);
  const Expr *Maker = Object->buffer()->Maker;
  if (const auto *New = dyn_cast_or_null<CXXNewExpr>(Maker))
    return classOf(New->getAllocatedType());
  std::optional<CallSyntax> Call = Maker ? callSyntax(Maker) : std::nullopt;
  return Call ? classMadeBy(*Call) : nullptr;
}

static bool findOverride(CallSyntax &Call, State &S) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Function);
  const auto *Member = dyn_cast<MemberExpr>(Call.Callee->IgnoreParens());
  if (!Method || !Member || !Method->isVirtual())
    return false;
  if (Member->hasQualifier())
    return true;
  const CXXRecordDecl *Class = dynamicClassOf(objectOf(Call.Object, S), S);
  Method = Class ? Method->getCorrespondingMethodInClass(Class) : nullptr;
  if (Method)
    Call.Function = Method;
  return Method;
}

bool resolve(CallSyntax &Call, State &S) {
  Exprs Arguments = Call.Arguments;
  if (callsStandard(Call, "invoke") && !Arguments.empty() &&
      (read(Arguments[0], S).Marked ||
       (Arguments.size() == 1 && lambdaIn(Arguments[0])))) {
    callArgument(Call, 0);
  } else if (callsStandard(Call, "call_once") && Arguments.size() == 2 &&
             lambdaIn(Arguments[1])) {
    // The path is taken to be the first that gets here.
    const Place *Flag = placeOf(Arguments[0], S);
    if (S.load(Flag).asNumber() == 1) {
      Call.Arguments.clear();
    } else {
      S.store(Flag, Value::number(1));
      callArgument(Call, 1);
    }
  }
  if (Call.Object)
    return findOverride(Call, S);
  // In a template, a member's call may not be tied to its object yet.
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Function);
      Method && Method->isInstance())
    Call.Function = nullptr;
  else if (!Call.Function && isa<CallExpr>(Call.Whole))
    Call.Function = read(Call.Callee, S).Callee;
  return false;
}

/// Whether the engine can pass an argument for which the tree has no
/// conversion.
static bool fits(const ParmVarDecl *Parameter, const Expr *Argument) {
  QualType To = Parameter->getType().getNonReferenceType();
  QualType From = Argument->getType();
  if (Parameter->getASTContext().hasSameUnqualifiedType(To, From))
    return true;
  bool IsAddress =
      From->canDecayToPointerType() || From->hasPointerRepresentation();
  if (isString(To) || To->isPointerType())
    return IsAddress;
  return To->isArithmeticType() && From->isScalarType() && !IsAddress;
}

const CXXConstructorDecl *constructorBehind(const CallSyntax &Call) {
  const CXXRecordDecl *Class = classMadeBy(Call);
  if (!Class)
    return nullptr;
  Exprs Arguments = Call.Arguments;
  const CXXConstructorDecl *Found = nullptr;
  for (const CXXConstructorDecl *Each : Class->ctors())
    if (!Each->isCopyOrMoveConstructor() &&
        Each->getMinRequiredArguments() <= Arguments.size() &&
        Each->getNumParams() >= Arguments.size() &&
        llvm::all_of(llvm::zip(Each->parameters(), Arguments),
                     [](auto Both) { return std::apply(fits, Both); }) &&
        std::exchange(Found, Each))
      return nullptr;
  return Found;
}

bool makeObject(const CallSyntax &Call, State &S, Outcomes &Out) {
  Engine &Run = *S.Run;
  const CXXRecordDecl *Class = classMadeBy(Call);
  if (!Class || !Run.Code.P.isUserCode(Class->getLocation()))
    return false;
  bool IsImplicit =
      Call.Arguments.empty() && !Class->hasUserDeclaredConstructor();
  auto [Definition, Skipped] =
      IsImplicit ? Callee() : Run.calleeFor(constructorBehind(Call), S);
  if (!Definition && !IsImplicit) {
    llvm::SaveAndRestore Cause(Run.Skipping, Skipped);
    callUnseen(Call, std::move(S), Out);
    return true;
  }
  Value Made = allocate(Call.Whole, Value::number(1), S.unknown(), S);
  Outcomes Ends;
  if (Definition)
    Ends = Run.enter(Definition, Call, Made.Target, std::move(S));
  else
    initializeMembers(Made.Target, Class,
                      Ends.Normal.emplace_back(std::move(S)));
  for (State &End : Ends.Normal)
    bind(Call.Whole, Made, End);
  Out.append(std::move(Ends));
  return true;
}

/// Whether a call is done with its lambda when it returns, as an algorithm is.
static bool isAlgorithm(const CallSyntax &Call) {
  return Call.Function && Call.Function->isInStdNamespace() &&
         !lambdaIn(Call.Arguments[0]) && !callsStandard(Call, "async");
}

/// A lambda that is kept may run after any later change to what it refers to.
static void forgetLaterChanges(const Expr *Operand, State &S) {
  const SourceManager &Sources = S.ast().getSourceManager();
  forEachNode(S.frame().Where->Function, [&](const Stmt *Node) {
    const Expr *Changed = modifiedBy(Node);
    if (!Changed || !Sources.isBeforeInTranslationUnit(Operand->getEndLoc(),
                                                       Node->getBeginLoc()))
      return;
    forEachNode(Changed, [&](const Stmt *Part) {
      const ValueDecl *Named = referencedDecl(Part);
      const auto *Member = dyn_cast<MemberExpr>(Part);
      if (isa_and_nonnull<VarDecl>(Named))
        S.store(placeOfDecl(Named, S), S.unknown());
      else if (isa_and_nonnull<FieldDecl>(Named) && Member &&
               isa<CXXThisExpr>(Member->getBase()->IgnoreImpCasts()))
        S.store(S.pointee(thisPointer(S))->field(cast<FieldDecl>(Named)),
                S.unknown());
    });
  });
}

void runOutOfTurn(const CallSyntax &Call, const Expr *Operand, State &S) {
  Engine &Run = *S.Run;
  const CXXMethodDecl *Lambda = lambdaIn(Operand);
  if (!Lambda || !Run.ask(&Tracker::isRelevant, Lambda))
    return;
  if (const FunctionDecl *Definition = Run.calleeFor(Lambda, S).Definition) {
    llvm::SaveAndRestore Turn(Run.IsOutOfTurn, true);
    llvm::SaveAndRestore<const Gap *> Cause(Run.Skipping, nullptr);
    const Place *Closure = placeOf(Operand, S);
    State Later = S;
    if (!isAlgorithm(Call) && S.frame().Where->Function)
      forgetLaterChanges(Operand, Later);
    Run.enter(Definition, {Operand}, Closure, std::move(Later));
  }
}

} // namespace cudalint::symbolic
