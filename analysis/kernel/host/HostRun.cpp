#include "analysis/kernel/host/HostRun.h"

#include "analysis/Syntax.h"
#include "analysis/device/ExecutionSpace.h"

#include "clang/AST/ASTLambda.h"

using namespace clang;

namespace cudalint::kernel {

/// After the first number of steps, a root goes on without its callees, which
/// become roots themselves.
constexpr int64_t StepsWithCallees = 40'000, StepsOfRoot = 400'000,
                  StepsOfLoop = 600;

const Expr *writtenArgument(const Call &Made, size_t Index) {
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(Made.Node))
    return Construction->getArg(Index);
  std::optional<CallSyntax> Syntax = callSyntax(Made.Node);
  return Syntax && Index < Syntax->Arguments.size() ? Syntax->Arguments[Index]
                                                    : nullptr;
}

HostRun::HostRun(HostCode &Host, HostTrace &Out)
    : Interpreter(*Host.Code, 1, StepsOfRoot), Host(Host), Out(Out),
      Passed(Terms.truth(true)) {}

void HostRun::start() {
  const FunctionDecl &Root = *Out.Root;
  Call Made{nullptr, &Root};
  for (const ParmVarDecl *Parameter : Root.parameters()) {
    QualType Type = Parameter->getType().getNonReferenceType();
    const Term *Input = Terms.apply(Code.idOf(Parameter), Code.intTypeOf(Type),
                                    Out.IsOutermost ? OnInput : OnUnseen);
    Made.Arguments.push_back(holding(Input, Type));
    if (isStream(Type))
      Out.StreamsExist.insert(Code.bufferAt(Input)->Exists);
  }
  // Other members may keep an object's fields within limits.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Root);
      Method && Method->isImplicitObjectMemberFunction())
    Made.Self =
        holding(fresh(Long, OnUnseen), Method->getThisType()->getPointeeType());
  Host.Reached.insert(&Root);
  enter(Made);
  if (steps() > MaxSteps) {
    Out.HasGaps = true;
    Code.P.giveUp(Root.getLocation(),
                  "this function is too long to follow its calls of CUDA");
  }
}

const Term *HostRun::fresh(IntType Type, unsigned Origin) {
  return Terms.apply(0, Type, Origin,
                     Terms.constant(Terms.unknown(Long, 0)->Serial));
}

const Term *HostRun::exact(const Term *Symbol) {
  return Symbol->dependsOn(Inexact) ? fresh(Symbol->Type, OnUnseen) : Symbol;
}

Value HostRun::holding(const Term *Contents, QualType Type) {
  Value Place = newObject(Type), Held = typed(sampled(Contents), Type);
  Place.Base->Cells.emplace(0,
                            Cell{Code.sizeOf(Type), Held, Held, Ways.start()});
  return Place;
}

Operation &HostRun::add(Operation::Kind What, const Stmt *Node,
                        StringRef Name) {
  return Out.Operations.emplace_back(
      Operation{What, spot(Node), Name,
                Here ? Terms.both(Passed, Here->Whole) : Terms.truth(false)});
}

int64_t HostRun::quotaOf(const Stmt *Loop, int, int64_t) {
  return Code.traitsOf(Loop).Calls ? -1 : StepsOfLoop;
}

void HostRun::halt() {
  if (Here && !Here->Whole->IsConstant)
    Passed = Terms.both(Passed, Terms.negate(Here->Whole));
}

void HostRun::lose(const Stmt *Near) {
  Out.HasGaps = true;
  add(Operation::Unseen, Near, "");
  forgetGlobals();
}

/// A static's initialiser runs once, so its effects count and its value does
/// not.
void HostRun::beforeStatement(const Stmt *Node) {
  for (const VarDecl *Variable : variablesIn(Node))
    if (const Expr *Initial = Variable->getInit();
        Initial && Variable->isStaticLocal() &&
        Code.traitsOf(Initial).UsesRuntime)
      evaluate(Initial);
}

/// Global pointers and integers keep what this run stores in them.
std::optional<Value> HostRun::builtInVariable(const VarDecl &Variable) {
  QualType Type = Variable.getType();
  if (!Variable.hasGlobalStorage() || !isHostVariable(Variable) ||
      Type.hasQualifiers() || !(Type->isPointerType() || Type->isIntegerType()))
    return std::nullopt;
  const VarDecl *Canonical = Variable.getCanonicalDecl();
  if (!Places.contains(Canonical)) {
    Value Place = holding(
        Terms.apply(Code.idOf(Canonical), Code.intTypeOf(Type), OnData), Type);
    Place.Base->BornOn = Ways.start();
    Place.Base->BornAt = 0;
    Globals.emplace_back(Place, Place.Base->Cells.at(0).Latest.Symbol);
    Places[Canonical] = Place;
  }
  return Places[Canonical];
}

void HostRun::forgetGlobals() {
  for (const auto &[Place, First] : Globals)
    if (Place.Type->isPointerType() ||
        Place.Base->Cells.begin()->second.Latest.Symbol != First)
      clobber(Place);
}

bool HostRun::follows(const Call &Made) {
  if (Made.InLibrary)
    return ownerName(Made.Function) == "dim3" ||
           ((Made.Function->isConstexpr() || Made.Name.contains("ceil")) &&
            Made.Node->getType()->isIntegerType() && !Made.Self);
  // A kernel that is called through a pointer is only the host's stub.
  if (isDeviceOnly(executionSpace(*Made.Function)))
    return false;
  if (steps() > StepsWithCallees && !isLambdaCallOperator(Made.Function))
    return false;
  Host.Reached.insert(Made.Function->getDefinition());
  for (const Value &Given : Made.Arguments)
    if (isStream(Given.Type))
      if (const Object *Stream = read(Given, Made.Node).Base)
        Out.StreamsExist.insert(Stream->Exists);
  return true;
}

Value HostRun::callUnseen(const Call &Made) {
  // A library's accessor, such as a tensor's size(), gives what its caller
  // chose.
  bool IsAccessor = Made.InLibrary && Made.Self && Made.Arguments.size() < 2;
  bool AsksGpu = Made.InLibrary && Made.Name.ends_with("DeviceProperties");
  Value Outcome =
      resultOf(Made, IsAccessor ? OnInput : OnUnseen | (AsksGpu ? OnGpu : 0));
  if (!Made.InLibrary) {
    for (const Value &Operand : Made.Arguments)
      if (Operand.Base)
        handOn(Operand);
      else
        Doubted.set_union(variablesOf(Operand.Symbol));
    add(Operation::Unseen, Made.Node, Made.Name);
    forgetGlobals();
  }
  for (const Value &Operand : Made.Arguments)
    if (const CXXRecordDecl *Closure = classOf(Operand.Type);
        Closure && Closure->isLambda())
      for (const LambdaCapture &Each : Closure->captures())
        if (Each.capturesVariable() && Each.getCaptureKind() == LCK_ByRef &&
            !Each.getCapturedVar()
                 ->getType()
                 .getNonReferenceType()
                 .isConstQualified())
          clobber(Places.lookup(Each.getCapturedVar()));
  clobberOperands(Made);
  return Outcome;
}

/// The outcome of `typeid(T) == typeid(float)`, by which templates branch.
static std::optional<bool> typesCompared(const Expr *Node, ASTContext &AST) {
  const auto *Test = dyn_cast<CXXOperatorCallExpr>(Node);
  if (!Test || !Test->isComparisonOp())
    return std::nullopt;
  SmallVector<QualType, 2> Types;
  for (const Expr *Side : Test->arguments())
    if (const auto *Id = dyn_cast<CXXTypeidExpr>(Side->IgnoreParenImpCasts());
        Id && !Id->isPotentiallyEvaluated())
      Types.push_back(Id->isTypeOperand() ? Id->getTypeOperand(AST)
                                          : Id->getExprOperand()->getType());
  if (Types.size() != 2 || Test->isInstantiationDependent())
    return std::nullopt;
  return AST.hasSameUnqualifiedType(Types[0], Types[1]) ==
         (Test->getOperator() == OO_EqualEqual);
}

std::optional<Value> HostRun::model(const Call &Made) {
  QualType Type = Made.Node->getType();
  if (isa<CUDAKernelCallExpr>(Made.Node)) {
    launchByBrackets(Made);
    return unknownOf(Type);
  }
  if (std::optional<bool> Holds = typesCompared(Made.Node, Code.AST))
    return typed(sampled(Terms.truth(*Holds)), Type);
  if (Made.InLibrary && Made.Name.starts_with("cu") && !Made.Self)
    if (std::optional<Value> Status = modelRuntime(Made))
      return Status;
  modelLibraries(Made);
  if (!Made.InLibrary)
    return passStream(Made);
  if (isOneOf(Made.Name, {"atoi", "atol", "atoll", "stoi", "stol", "stoll",
                          "stoul", "stoull", "strtol", "strtoul"}))
    return typed(sampled(fresh(Code.intTypeOf(Type), OnInput)), Type);
  return Made.Self ? modelVector(Made) : modelHostMemory(Made);
}

} // namespace cudalint::kernel
