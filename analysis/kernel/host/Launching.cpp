// The ways to write a launch, brought to one form.
#include "analysis/Syntax.h"
#include "analysis/device/ExecutionSpace.h"
#include "analysis/kernel/host/HostRun.h"

#include "clang/AST/Attr.h"

using namespace clang;

namespace cudalint::kernel {

/// cudaLaunchConfig_t and CUlaunchConfig have the same offsets, and so have
/// their attributes.
constexpr int64_t BlockAt = 12, SharedAt = 24, StreamAt = 32, AttributesAt = 40,
                  AttributeCountAt = 48, AttributeValueAt = 8,
                  AttributeSize = 72, ClusterAttribute = 4, MaxAttributes = 16;

struct HostRun::Request {
  /// The kernel or its handle.
  const Object *Function = nullptr;
  Sizes Grid{}, Block{}, Cluster{};
  Amount Shared;
  Value Stream;
  const Expr *WrittenStream = nullptr;
  SmallVector<Value, 4> Arguments;
  /// Where the call has the kernel's first argument, if it has them.
  std::optional<size_t> FirstWritten;

  const FunctionDecl *kernel() const {
    return Function ? dyn_cast_or_null<FunctionDecl>(Function->Declaration)
                    : nullptr;
  }
};

Sizes HostRun::sizesOf(const Value &Dimensions, const Expr *At) {
  const Term *One = Terms.constant(1, Unsigned);
  // In a template, a number has not become a dim3 yet.
  if (!isAggregate(Dimensions.Type)) {
    if (!Dimensions.Type->isIntegerType())
      return {fresh(Unsigned, OnUnseen), fresh(Unsigned, OnUnseen),
              fresh(Unsigned, OnUnseen)};
    return {exact(Terms.convert(read(Dimensions, At).Symbol, Unsigned)), One,
            One};
  }
  Sizes All;
  for (int Axis = 0; Axis < 3; ++Axis)
    All[Axis] =
        exact(load(offsetBy(Dimensions, 4 * Axis, Code.AST.UnsignedIntTy), At)
                  .Symbol);
  return All;
}

Sizes HostRun::clusterIn(const Value &Config, const Expr *At) {
  const ASTContext &AST = Code.AST;
  const Term *Count =
      load(offsetBy(Config, AttributeCountAt, AST.UnsignedIntTy), At).Symbol;
  Value First =
      pointee(load(offsetBy(Config, AttributesAt, AST.VoidPtrTy), At));
  for (int64_t Index = 0;
       Count->IsConstant && Index < std::min(Count->Value, MaxAttributes);
       ++Index)
    if (Value Each = offsetBy(First, Index * AttributeSize, AST.UnsignedIntTy);
        load(Each, At).Symbol->is(ClusterAttribute))
      return sizesOf(offsetBy(Each, AttributeValueAt, Config.Type), At);
  return {};
}

void HostRun::launchByBrackets(const Call &Made) {
  const CallExpr *Config = cast<CUDAKernelCallExpr>(Made.Node)->getConfig();
  if (!Config || Config->getNumArgs() < 2)
    return;
  Request Asked{.Function =
                    Made.Function ? Code.objectOf(Made.Function) : nullptr,
                .Grid = sizesOf(evaluate(Config->getArg(0)), Made.Node),
                .Block = sizesOf(evaluate(Config->getArg(1)), Made.Node),
                .Shared = {Terms.constant(0)},
                .Stream = {Math.constant(0)},
                .Arguments = Made.Arguments,
                .FirstWritten = 0};
  if (Config->getNumArgs() > 2)
    Asked.Shared = {read(Config->getArg(2)).Symbol, Config->getArg(2)};
  if (Config->getNumArgs() > 3)
    Asked.Stream = read(Asked.WrittenStream = Config->getArg(3));
  launch(Made, Asked);
}

void HostRun::launchByCall(const Call &Made) {
  ArrayRef<Value> Given = Made.Arguments;
  const Expr *At = Made.Node;
  const ASTContext &AST = Code.AST;
  bool HasConfig = Made.Name.contains("Ex"),
       IsDrivers = !Made.Name.starts_with("cuda");
  size_t Shared = IsDrivers ? 7 : 4, List = HasConfig ? 2 : IsDrivers ? 9 : 3;
  if (Given.size() < (HasConfig ? 2 : Shared + 2 + IsDrivers))
    return;
  Request Asked{.Function = read(Given[HasConfig], At).Base};
  if (Value Config = pointee(read(Given[0], At)); HasConfig) {
    Asked.Grid = sizesOf(Config, At);
    Asked.Block = sizesOf(offsetBy(Config, BlockAt, Config.Type), At);
    Asked.Cluster = clusterIn(Config, At);
    QualType Size = IsDrivers ? AST.UnsignedIntTy : AST.UnsignedLongTy;
    Asked.Shared = {load(offsetBy(Config, SharedAt, Size), At).Symbol};
    Asked.Stream = load(offsetBy(Config, StreamAt, AST.VoidPtrTy), At);
  } else {
    Asked.Grid = sizesOf(Given[1], At);
    Asked.Block = sizesOf(Given[2], At);
    for (int Axis = 0; IsDrivers && Axis < 3; ++Axis) {
      Asked.Grid[Axis] = sizesOf(Given[1 + Axis], At)[0];
      Asked.Block[Axis] = sizesOf(Given[4 + Axis], At)[0];
    }
    Asked.Shared = {read(Given[Shared], At).Symbol,
                    writtenArgument(Made, Shared)};
    Asked.Stream = read(Given[Shared + 1], At);
    Asked.WrittenStream = writtenArgument(Made, Shared + 1);
  }
  if (Made.Name == "cudaLaunchKernelEx") {
    Asked.Arguments.assign(Given.begin() + List, Given.end());
    Asked.FirstWritten = List;
  } else if (Asked.kernel() && List < Given.size()) {
    for (const ParmVarDecl *Parameter : Asked.kernel()->parameters())
      Asked.Arguments.push_back(pointee(load(
          offsetBy(pointee(read(Given[List], At)), 8 * Asked.Arguments.size(),
                   Code.AST.getPointerType(
                       Parameter->getType().getNonReferenceType())),
          At)));
  }
  launch(Made, Asked);
}

static Sizes declaredCluster(const FunctionDecl &Kernel, Program &Code) {
  const auto *Declared = findCudaAnnotation(Kernel, "cluster_dims");
  if (!Declared || !Declared->args_size())
    return {};
  Sizes All;
  All.fill(Code.Terms.constant(1, Unsigned));
  for (auto [Size, Written] : llvm::zip(All, Declared->args()))
    if (const Term *Folded = Code.folded(Written))
      Size = Code.Terms.convert(Folded, Unsigned);
  return All;
}

void HostRun::launch(const Call &Made, const Request &Asked) {
  if (!isRunning())
    return;
  Host.Reached.insert(Made.Node);
  Launch &New = Host.Launches.emplace_back(
      Launch{.Node = Made.Node,
             .Grid = Asked.Grid,
             .Block = Asked.Block,
             .SharedBytes = exact(Asked.Shared.Value),
             .Kernel = Asked.kernel(),
             .Cluster = Asked.Cluster});
  ArrayRef<ParmVarDecl *> Parameters;
  if (New.Kernel) {
    New.Kernel->hasBody(New.Kernel);
    Parameters = New.Kernel->parameters();
    if (!New.Cluster[0])
      New.Cluster = declaredCluster(*New.Kernel, Code);
  }
  Variables Free = variablesOf(New.SharedBytes);
  for (const Term *Size : llvm::concat<const Term *>(New.Grid, New.Block))
    Free.set_union(variablesOf(Size));
  SmallVector<Pointer, 2> Pointers;
  for (auto [Index, Given] : llvm::enumerate(Asked.Arguments)) {
    const Expr *Written =
        Asked.FirstWritten ? writtenArgument(Made, *Asked.FirstWritten + Index)
                           : nullptr;
    QualType Type =
        Index < Parameters.size() ? Parameters[Index]->getType() : Given.Type;
    Pointers.push_back(Type->isReferenceType() ? pointerOf(Given, Written)
                       : Type->isPointerType()
                           ? pointerOf(read(Given, Made.Node), Written)
                           : Pointer());
    // A structure may hold the caller's buffers.
    Pointers.back().IsCallers |= isAggregate(Type) && !Type->isArrayType();
    if (Index >= Parameters.size())
      continue;
    Value Copy = newObject(Type);
    assign(Copy, Given, Made.Node);
    auto &Parts = New.Arguments.emplace_back(Copy.Base->Cells);
    std::erase_if(Parts, [](const auto &Part) {
      const Value &Held = Part.second.Latest;
      return Held.Symbol->dependsOn(Inexact) ||
             (Held.Base && Held.Base->In == Space::Local);
    });
    for (const auto &[Offset, Part] : Parts)
      Free.set_union(variablesOf(Part.Latest.Symbol));
  }
  Operation &Noted = add(Operation::Launches, Made.Node, Made.Name);
  setStream(Noted, Asked.Stream, Asked.WrittenStream);
  Noted.Pointers = std::move(Pointers);
  Noted.Bytes = {New.SharedBytes, Asked.Shared.Written};
  Noted.Function = regionOf(Asked.Function);
  Noted.Launched = &New;
  SmallVector<const Term *> Tested = conjunctsOf(Noted.Condition);
  New.Assumed = relatedTo(Free, {Tested.begin(), Tested.end()});
  size_t Unjudged = std::erase_if(
      New.Assumed, [](const Term *T) { return T->dependsOn(Inexact); });
  New.IsDoubted =
      Unjudged || Out.HasGaps ||
      llvm::any_of(Free, [&](const Term *T) { return Doubted.contains(T); });
}

} // namespace cudalint::kernel
