#include "analysis/Syntax.h"
#include "analysis/device/EmittedCode.h"
#include "checks/Check.h"
#include "checks/fix/Fixes.h"

#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace cudalint {
namespace {

const Effect Miscompiled{
    "nvcc builds it with a warning at most, and the kernel misbehaves on"};

/// What the code does, as a predicate for the macro or function that does it.
std::string describe(const Use &Used) {
  switch (Used.What) {
  case Use::Throw:
    return "throws";
  case Use::Try:
    return "catches exceptions";
  case Use::Typeid:
    return "uses 'typeid'";
  case Use::DynamicCast:
    return "uses 'dynamic_cast'";
  case Use::Variable:
    return (Used.Target->getType().isConstant(Used.Target->getASTContext())
                ? "needs the address of the host constant "
                : "uses the host variable ") +
           quotedName(*Used.Target);
  case Use::FunctionAddress:
    return "takes the address of the host function " + quotedName(*Used.Target);
  default:
    return "calls the host function " + quotedName(*Used.Target);
  }
}

/// Working kernels read an optional that they know to be set with value().
bool isEmptyOptionalPath(const Use &Used) {
  return nameOf(Used.Target) == "__throw_bad_optional_access";
}

bool holdsAddressOf(const APValue &Value, const ValueDecl &Target) {
  auto Holds = [&](const APValue &Part) {
    return holdsAddressOf(Part, Target);
  };
  if (Value.isLValue())
    return declaresSameEntity(
        Value.getLValueBase().dyn_cast<const ValueDecl *>(), &Target);
  if (Value.isArray())
    return llvm::any_of(
        llvm::seq(Value.getArrayInitializedElts()),
        [&](unsigned I) { return Holds(Value.getArrayInitializedElt(I)); });
  return Value.isStruct() &&
         llvm::any_of(llvm::seq(Value.getStructNumFields()), [&](unsigned I) {
           return Holds(Value.getStructField(I));
         });
}

/// A use that device code may not make.
struct Fault {
  Use Used;
  /// The user's own code that stands for it.
  SourceLocation Loc;
  Site At;
  /// The function or variable that holds it, and how device code gets there.
  const NamedDecl *In;
  const DeviceFunction *Reached;
  const Effect *Does;
  /// Whether it names a function or variable of the user's where it stands.
  bool NamesOwn;
};

struct Checker {
  Pass &P;
  Reporter &Out;
  const DeviceCode &Device = P.analysis<DeviceCode>();
  std::map<LineId, std::vector<Fault>> Faults;

  void run() {
    for (const FunctionDecl *Function : P.userFunctions())
      if (isDeclaredForDevice(executionSpace(*Function)) &&
          !Function->isConsteval())
        checkRuntimeSupport(*Function);
    for (const DeviceFunction &Function : Device.functions())
      for (const Use &Used : Function.Uses)
        if (isFault(Function, Used))
          addReached(Function, Used);
    for (const VarDecl *Variable : Device.variables())
      checkInitializer(*Variable);
    if (P.file().HasUnseenLaunches)
      for (const FunctionDecl *Pattern : uninstantiatedFunctions(P))
        if (Pattern->hasAttr<CUDAGlobalAttr>())
          checkAsWritten(*Pattern);
    for (std::vector<Fault> &OnLine : llvm::make_second_range(Faults))
      reportLine(OnLine);
  }

  /// The value counts: an initialiser may read the host's constants on the way.
  void checkInitializer(const VarDecl &Variable) {
    for (const Use &Used : usesOf(Variable)) {
      if (Used.What == Use::Call || !isHostEntity(Used) || isBroken(Used) ||
          Variable.getInit()->isValueDependent())
        continue;
      const APValue *Value = Variable.evaluateValue();
      if (Value && holdsAddressOf(*Value, *Used.Target))
        add(Used, Used.Loc, Variable, nullptr, BreaksBuild);
    }
  }

  /// nvcc refuses exceptions and RTTI wherever it parses them for the device.
  void checkRuntimeSupport(const FunctionDecl &Function) {
    const DeviceFunction *Reached = Device.find(Function);
    std::vector<Use> Uses = exceptionsWrittenIn(Function);
    for (const Use &Used : Reached ? Reached->Uses : usesOf(Function))
      if (Used.What == Use::Typeid || Used.What == Use::DynamicCast)
        Uses.push_back(Used);
    for (const Use &Used : Uses)
      add(Used, Used.Loc, Function, Reached, BreaksBuild);
  }

  /// Finds what is a fault in every instance of a kernel template.
  void checkAsWritten(const FunctionDecl &Pattern) {
    for (const Use &Used : exceptionsWrittenIn(Pattern))
      add(Used, Used.Loc, Pattern, nullptr, BreaksBuild);
    for (const Use &Used : callsInEveryInstance(Pattern))
      if (isHostEntity(Used) && !isBroken(Used))
        add(Used, Used.Loc, Pattern, nullptr, BreaksBuild);
  }

  bool isFault(const DeviceFunction &Function, const Use &Used) const {
    if (!isDeviceOnly(Function.Space) && (Used.Dead || Function.Dead))
      return false;
    // A constexpr host function that --expt-relaxed-constexpr lets through.
    bool Relaxed = Function.Space == ExecutionSpace::Host;
    if (Used.needsHostRuntime())
      return Relaxed && !Used.AtCompileTime;
    if (Used.What == Use::FunctionAddress && !isDeviceOnly(Function.Space))
      return false;
    if (!isHostEntity(Used) || isEmptyOptionalPath(Used))
      return false;
    // A library's own host calls lie on paths that it takes on the host only.
    bool Ours = P.isUserCode(Used.Loc) ||
                P.isUserCode(Used.Target->getLocation()) ||
                Function.Space == ExecutionSpace::Inferred ||
                (Relaxed && Used.function() && Used.function()->isNoReturn());
    return Ours && !isBroken(Used);
  }

  bool isHostEntity(const Use &Used) const {
    if (Used.What == Use::Variable)
      return isHostVariable(*cast<VarDecl>(Used.Target));
    return Used.Target && !Device.isCallable(*Used.function());
  }

  /// A keyword may hide in a macro whose header is missing.
  bool isBroken(const Use &Used) const {
    return Used.Target->isInvalidDecl() || P.hasErrorsIn(Used.Loc) ||
           llvm::any_of(Used.Target->redecls(), [&](const Decl *Declaration) {
             return P.hasErrorsIn(
                 {Declaration->getBeginLoc(), Declaration->getLocation()});
           });
  }

  /// The user's line for a use in a constexpr host function. It is that of a
  /// call whose constant arguments do not rule the use out, as `at(1)` does.
  std::optional<SourceLocation> lineOfCondition(const DeviceFunction &Function,
                                                const Use &Used) const {
    for (const DeviceFunction &Caller : Device.functions())
      for (const Use &Call : Caller.Uses)
        if (declaresSameEntity(Call.Target, Function.Definition) &&
            !Call.AtCompileTime &&
            !(Call.What == Use::Call && isFolded(Call.Node, P.ast())) &&
            !ConstantCall(*Function.Definition, Call.Node).rulesOut(Used))
          return P.isUserCode(Used.Loc) ? Used.Loc
                                        : Device.userLine(Caller, Call.Loc);
    return std::nullopt;
  }

  void addReached(const DeviceFunction &Function, const Use &Used) {
    SourceLocation Loc = Device.userLine(Function, Used.Loc);
    if (Function.Space == ExecutionSpace::Host && Function.Caller &&
        Used.Condition) {
      std::optional<SourceLocation> Line = lineOfCondition(Function, Used);
      if (!Line)
        return;
      Loc = *Line;
    }
    // A library's kernel that calls the user's functor has no line of theirs.
    if (Loc.isInvalid() && Used.Target &&
        P.isUserCode(Used.Target->getLocation()))
      Loc = Used.Target->getLocation();
    if (Loc.isValid())
      add(Used, Loc, *Function.Definition, &Function,
          breaksBuild(Function, Used) ? BreaksBuild : Miscompiled);
  }

  static bool breaksBuild(const DeviceFunction &Function, const Use &Used) {
    if (Function.Space == ExecutionSpace::Inferred && Function.Caller)
      return breaksBuild(*Function.Caller, Used);
    // A host variable that is not in the device's image cannot be linked.
    return isDeviceOnly(Function.Space) ||
           (Used.What == Use::Variable && !Function.Dead);
  }

  static std::string remedy(const Use &Used) {
    std::string Name = quotedName(*Used.Target);
    if (Used.What == Use::Variable)
      return Name + " is declared here, without __device__ or __constant__";
    if (Used.function()->isConstexpr())
      return Name + " is constexpr, so --expt-relaxed-constexpr would allow it";
    return Name + " is declared here, without __device__";
  }

  void add(const Use &Used, SourceLocation Loc, const NamedDecl &In,
           const DeviceFunction *Reached, const Effect &Does) {
    Site At =
        P.site(Loc, Loc == Used.Loc && Used.Node ? Used.Node->getSourceRange()
                                                 : SourceRange());
    bool NamesOwn = !nameOf(Used.Target).empty() && Loc == Used.Loc &&
                    P.isUserCode(Used.Target->getLocation()) &&
                    P.macroAt(Loc).empty();
    Faults[{At.Where.Path, At.Where.Line}].push_back(
        {Used, Loc, At, &In, Reached, &Does, NamesOwn});
  }

  /// Reports each fault as the outermost one that it belongs to. A throw with
  /// its operand, a macro, or a chain of a library's calls is mended as one,
  /// but each of the user's own names by itself.
  void reportLine(std::vector<Fault> &OnLine) {
    llvm::sort(OnLine, [](const Fault &A, const Fault &B) {
      return std::tie(A.At.Range.Begin, B.At.Range.End, A.NamesOwn, A.Loc) <
             std::tie(B.At.Range.Begin, A.At.Range.End, B.NamesOwn, B.Loc);
    });
    const Fault *Outermost = nullptr, *OutermostForeign = nullptr;
    for (const Fault &Part : OnLine) {
      auto Holds = [&](const Fault *Whole) {
        return Whole && Part.At.Range.End <= Whole->At.Range.End;
      };
      if (!Holds(Outermost))
        Outermost = &Part;
      if (!Part.NamesOwn && !Holds(OutermostForeign))
        OutermostForeign = &Part;
      const Fault *Whole = Part.NamesOwn ? OutermostForeign : Outermost;
      report(Part, Holds(Whole) ? *Whole : Part);
    }
  }

  void report(const Fault &Found, const Fault &Whole) {
    const Use &Used = Found.Used;
    bool IsWritten = Found.Loc == Used.Loc;
    StringRef Macro = IsWritten ? P.macroAt(Found.Loc) : "";
    Site At = Found.At;
    At.Range = Whole.At.Range;
    Finding &Made = Out.report(
        std::move(At),
        Whole.NamesOwn ? Whole.Used.Target->getName() : P.macroAt(Whole.Loc),
        (Macro.empty() ? quotedName(*Found.In) : "'" + Macro.str() + "'") +
            " " + describe(Used) + ", which device code cannot do");
    Made.Does = *Found.Does;
    bool Fails = Used.What == Use::Throw || Used.What == Use::Try ||
                 (Used.What == Use::Call && Used.function()->isNoReturn());
    if (Fails && IsWritten)
      offerTrap(P, Made, cast<FunctionDecl>(*Found.In), Used);
    if (!IsWritten && !Found.In->isImplicit())
      Made.Notes.push_back(P.note(Used.Loc, "the library does so here"));
    llvm::append_range(Made.Notes, Device.explain(Made.Where, Found.Reached));
    if (Used.Target)
      Made.Notes.push_back(
          P.note(Used.Target->getLocation(), remedy(Used), NoteKind::Advice));
  }
};

} // namespace

extern const Check HostOnlyCheck{
    .Name = "cuda-device-host-only",
    .RunsOn = Side::Device,
    .Run = [](Pass &P, Reporter &Out) { Checker{P, Out}.run(); }};

} // namespace cudalint
