#include "analysis/kernel/Launch.h"

#include "analysis/Syntax.h"
#include "analysis/device/ExecutionSpace.h"
#include "analysis/kernel/run/Interpreter.h"

#include "clang/AST/ASTLambda.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::kernel {
namespace {

constexpr int64_t StepsOfRoot = 40'000, StepsOfLoop = 600;
constexpr size_t MaxLaunchesOfKernel = 4;

/// Only terms count here: an input has no value, so every branch is taken.
class HostRun : Interpreter {
public:
  HostRun(Program &Code, LaunchesByKernel &Found,
          llvm::DenseSet<const Stmt *> &Reached)
      : Interpreter(Code, 1, StepsOfRoot), Found(Found), Reached(Reached) {}

  /// Its parameters depend on \p Origin.
  void start(const FunctionDecl &Root, unsigned Origin) {
    Call Made{nullptr, &Root};
    for (const ParmVarDecl *Parameter : Root.parameters()) {
      QualType Type = Parameter->getType().getNonReferenceType();
      Value &Place = Made.Arguments.emplace_back(newObject(Type));
      storeCell(*Place.Base, 0,
                {Code.sizeOf(Type),
                 typed(sampled(Terms.apply(Code.idOf(Parameter),
                                           Code.intTypeOf(Type), Origin)),
                       Type)});
    }
    enter(Made);
  }

private:
  Number sampled(const Term *Symbol) override { return Arithmetic::of(Symbol); }
  Number unknown(IntType Type, unsigned = 0) override {
    return sampled(fresh(Type, OnUnseen));
  }
  const Term *fresh(IntType Type, unsigned Origin) {
    return Terms.apply(0, Type, Origin,
                       Terms.constant(Terms.unknown(Long, 0)->Serial));
  }
  const Term *exact(const Term *Symbol) {
    return Symbol->dependsOn(Inexact) ? fresh(Symbol->Type, OnUnseen) : Symbol;
  }

  int64_t quotaOf(const Stmt *Loop, int, int64_t) override {
    return Code.traitsOf(Loop).Calls ? -1 : StepsOfLoop;
  }
  void halt() override {
    if (Here)
      Assumed.push_back(Terms.negate(Here->Whole));
  }
  void lose(const Stmt *) override { HasGaps = true; }
  void giveUp(const Stmt *, StringRef) override { HasGaps = true; }

  bool follows(const Call &Made) override {
    return !Made.InLibrary || ownerName(Made.Function) == "dim3" ||
           ((Made.Function->isConstexpr() || Made.Name.contains("ceil")) &&
            Made.Node->getType()->isIntegerType() && !Made.Self);
  }

  Value callUnseen(const Call &Made) override {
    // A library's accessor, such as a tensor's size(), gives what its caller
    // chose.
    bool IsAccessor = Made.InLibrary && Made.Self && Made.Arguments.size() < 2;
    Value Outcome = resultOf(Made, IsAccessor ? OnInput : OnUnseen);
    for (const Value &Operand : Made.Arguments)
      if (!Made.InLibrary && !Operand.Base)
        Doubted.set_union(variablesOf(Operand.Symbol));
    clobberOperands(Made);
    return Outcome;
  }

  std::optional<Value> model(const Call &Made) override {
    QualType Type = Made.Node->getType();
    const auto &Given = Made.Arguments;
    if (const auto *Node = dyn_cast<CUDAKernelCallExpr>(Made.Node)) {
      SmallVector<Value, 3> Shape;
      for (const Expr *Size : Node->getConfig()->arguments())
        Shape.push_back(evaluate(Size));
      if (Shape.size() > 2)
        note(Node, Made.Function, Shape[0], Shape[1], Shape[2], Given);
      return unknownOf(Type);
    }
    if (!Made.InLibrary)
      return std::nullopt;
    if (isOneOf(Made.Name, {"atoi", "atol", "atoll", "stoi", "stol", "stoll",
                            "stoul", "stoull", "strtol", "strtoul"}))
      return typed(sampled(fresh(Code.intTypeOf(Type), OnInput)), Type);
    if (!Made.Name.starts_with("cu") || !Type->isEnumeralType())
      return std::nullopt;
    if (isOneOf(Made.Name,
                {"cudaMalloc", "cudaMallocManaged", "cudaMallocAsync"}) &&
        Given.size() > 1) {
      Object *Buffer = Code.bufferAt(fresh(Long, 0));
      Buffer->Bytes = exact(Given[1].Symbol);
      Buffer->Exists = Terms.truth(true);
      Value Place = pointee(Given[0]);
      assign(Place, {Math.constant(0), Buffer, Code.AST.VoidPtrTy}, Made.Node);
    } else if (Made.Name.starts_with("cudaLaunch")) {
      noteRuntimeLaunch(Made);
    } else {
      clobberOperands(Made);
    }
    // The toolkit's calls succeed.
    return typed(Math.constant(0, Code.intTypeOf(Type)), Type);
  }

  void noteRuntimeLaunch(const Call &Made) {
    ArrayRef<Value> Given = Made.Arguments;
    bool HasConfig = Made.Name == "cudaLaunchKernelEx";
    if (Given.size() < (HasConfig ? 2 : 5) || !Given[HasConfig].Base)
      return;
    const auto *Kernel =
        dyn_cast_or_null<FunctionDecl>(Given[HasConfig].Base->Declaration);
    if (!Kernel)
      return;
    if (Value Config = pointee(Given[0]); HasConfig)
      return note(Made.Node, Kernel, Config, offsetBy(Config, 12, Config.Type),
                  load(offsetBy(Config, 24, Code.AST.LongTy), Made.Node),
                  Given.drop_front(2));
    SmallVector<Value, 4> Arguments;
    for (const ParmVarDecl *Parameter : Kernel->parameters())
      Arguments.push_back(
          pointee(load(offsetBy(pointee(Given[3]), 8 * Arguments.size(),
                                Code.AST.getPointerType(Parameter->getType())),
                       Made.Node)));
    note(Made.Node, Kernel, Given[1], Given[2], Given[4], Arguments);
  }

  Sizes sizesOf(const Value &Dimensions, const Expr *At) {
    Sizes All;
    for (int Axis = 0; Axis < 3; ++Axis)
      All[Axis] =
          exact(load(offsetBy(Dimensions, 4 * Axis, Code.AST.UnsignedIntTy), At)
                    .Symbol);
    return All;
  }

  void note(const Expr *Node, const FunctionDecl *Kernel, const Value &Grid,
            const Value &Block, const Value &SharedBytes,
            ArrayRef<Value> Arguments) {
    if (!Kernel || !Kernel->hasBody(Kernel) || !isRunning())
      return;
    Reached.insert(Node);
    Launch New{Node, sizesOf(Grid, Node), sizesOf(Block, Node),
               exact(SharedBytes.Symbol)};
    Variables Free;
    for (const Term *Size : llvm::concat<const Term *>(New.Grid, New.Block))
      Free.set_union(variablesOf(Size));
    for (auto [Parameter, Given] : llvm::zip(Kernel->parameters(), Arguments)) {
      Value Copy = newObject(Parameter->getType());
      assign(Copy, Given, Node);
      auto &Parts = New.Arguments.emplace_back(Copy.Base->Cells);
      std::erase_if(Parts, [](const auto &Part) {
        const Value &Held = Part.second.Latest;
        return Held.Symbol->dependsOn(Inexact) ||
               (Held.Base && Held.Base->In == Space::Local);
      });
      for (const auto &[Offset, Part] : Parts)
        Free.set_union(variablesOf(Part.Latest.Symbol));
    }
    Conditions Tested = Assumed;
    llvm::append_range(Tested, conjunctsOf(Here->Whole));
    New.Assumed = relatedTo(Free, Tested);
    size_t Unjudged = std::erase_if(
        New.Assumed, [](const Term *T) { return T->dependsOn(Inexact); });
    New.IsDoubted =
        Unjudged || HasGaps ||
        llvm::any_of(Free, [&](const Term *T) { return Doubted.contains(T); });
    std::vector<Launch> &Known = Found[Kernel];
    if (Known.size() < MaxLaunchesOfKernel &&
        llvm::none_of(Known, [&](const Launch &Old) {
          return Old.Grid == New.Grid && Old.Block == New.Block &&
                 llvm::equal(Old.Arguments, New.Arguments, hasSameNumbers);
        }))
      Known.push_back(std::move(New));
  }

  /// Launches that differ only in their buffers are one.
  static bool hasSameNumbers(const std::map<int64_t, Cell> &L,
                             const std::map<int64_t, Cell> &R) {
    return llvm::equal(L, R, [](const auto &One, const auto &Other) {
      return One.second.Latest.Symbol == Other.second.Latest.Symbol;
    });
  }

  LaunchesByKernel &Found;
  llvm::DenseSet<const Stmt *> &Reached;
  Conditions Assumed;
  Variables Doubted;
  bool HasGaps = false;
};

} // namespace

LaunchesByKernel findLaunches(Program &Code) {
  llvm::SaveAndRestore Keeping(Code.Terms.KeepsArithmetic, true);
  std::vector<const FunctionDecl *> Launchers;
  llvm::DenseSet<const Decl *> Called;
  for (const FunctionDecl *Function : Code.P.userFunctions())
    if (!isDeviceOnly(executionSpace(*Function)) &&
        Code.traitsOf(Function).Launches) {
      Launchers.push_back(Function);
      forEachNode(Function, [&](const Stmt *Node) {
        if (const auto *Made = dyn_cast<CallExpr>(Node);
            Made && Made->getDirectCallee())
          Called.insert(Made->getDirectCallee()->getCanonicalDecl());
      });
    }
  auto HasCallers = [&](const FunctionDecl *Function) {
    return Called.contains(Function->getCanonicalDecl()) ||
           isLambdaCallOperator(Function);
  };
  LaunchesByKernel Found;
  llvm::DenseSet<const Stmt *> Reached;
  for (const FunctionDecl *Function : Launchers)
    if (!HasCallers(Function))
      HostRun(Code, Found, Reached).start(*Function, OnInput);
  // A launch that its callers did not lead to may get anything from them.
  for (const FunctionDecl *Function : Launchers)
    if (HasCallers(Function) &&
        anyNode(Function->getBody(), [&](const Stmt *Node) {
          return isa<CUDAKernelCallExpr>(Node) && !Reached.contains(Node);
        }))
      HostRun(Code, Found, Reached).start(*Function, OnUnseen);
  return Found;
}

llvm::DenseSet<const Decl *>
launchedBy(ArrayRef<const FunctionDecl *> Templates) {
  llvm::DenseSet<const Decl *> Found;
  for (const FunctionDecl *Function : Templates)
    forEachNode(Function, [&](const Stmt *Node) {
      const auto *Made = dyn_cast<CUDAKernelCallExpr>(Node);
      if (!Made)
        return;
      if (const FunctionDecl *Kernel = Made->getDirectCallee())
        Found.insert(Kernel->getCanonicalDecl());
      else if (const auto *Named = dyn_cast<OverloadExpr>(
                   Made->getCallee()->IgnoreParenImpCasts()))
        for (const NamedDecl *Candidate : Named->decls())
          if (const FunctionDecl *Pattern = Candidate->getAsFunction())
            Found.insert(Pattern->getCanonicalDecl());
    });
  return Found;
}

} // namespace cudalint::kernel
