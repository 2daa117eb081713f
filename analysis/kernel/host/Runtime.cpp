// What the calls of the runtime, the driver, Thrust, CUB and PyTorch do.
#include "analysis/Syntax.h"
#include "analysis/kernel/host/HostRun.h"

#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringMap.h"

using namespace clang;

namespace cudalint::kernel {
namespace {

/// cudaFuncAttributeMaxDynamicSharedMemorySize, and the driver's name for it.
constexpr int64_t MaxDynamicShared = 8;

struct Entry {
  Operation::Kind What;
  /// A letter for each argument: p a pointer, y a symbol, + an offset into the
  /// symbol, b bytes, n the operation's number, o where a new pointer goes,
  /// g where an answer goes, f a kernel, a an attribute, and _ any other.
  StringRef Roles;
  Region::Kind Gives = Region::Unknown;
};

/// By names without "Async", and without a suffix such as "_v2".
const llvm::StringMap<Entry> &entries() {
  using enum Operation::Kind;
  static const llvm::StringMap<Entry> Table{
      {"cudaMalloc", {Allocates, "ob", Region::Device}},
      {"cudaMallocFromPool", {Allocates, "ob", Region::Device}},
      {"cudaMallocPitch", {Allocates, "o", Region::Device}},
      {"cudaGetSymbolAddress", {Allocates, "o", Region::Device}},
      {"cudaMallocManaged", {Allocates, "ob", Region::Managed}},
      {"cudaMallocHost", {Allocates, "ob", Region::Pinned}},
      {"cudaHostAlloc", {Allocates, "ob", Region::Pinned}},
      {"cuMemAlloc", {Allocates, "ob", Region::Device}},
      {"cuMemAllocManaged", {Allocates, "ob", Region::Managed}},
      {"cuMemAllocHost", {Allocates, "ob", Region::Pinned}},
      {"cuMemHostAlloc", {Allocates, "ob", Region::Pinned}},
      {"cuModuleGetFunction", {Allocates, "o", Region::Handle}},
      {"cudaFree", {Frees, "p"}},
      {"cudaFreeHost", {Frees, "p"}},
      {"cudaMemcpy", {Copies, "ppbn"}},
      {"cudaMemcpy2D", {Copies, "p_p___n"}},
      {"cudaMemcpyToSymbol", {Copies, "ypb+n"}},
      {"cudaMemcpyFromSymbol", {Copies, "pyb+n"}},
      {"cuMemcpyHtoD", {Copies, "ppb"}},
      {"cuMemcpyDtoH", {Copies, "ppb"}},
      {"cuMemcpyDtoD", {Copies, "ppb"}},
      {"cudaMemset", {Fills, "pnb"}},
      {"cudaMemset2D", {Fills, "p_n"}},
      {"cudaDeviceSynchronize", {Waits, ""}},
      {"cudaThreadSynchronize", {Waits, ""}},
      {"cudaStreamSynchronize", {Waits, ""}},
      {"cudaEventSynchronize", {Waits, ""}},
      {"cuCtxSynchronize", {Waits, ""}},
      {"cuStreamSynchronize", {Waits, ""}},
      {"cuEventSynchronize", {Waits, ""}},
      {"cudaStreamWaitEvent", {Orders, ""}},
      {"cuStreamWaitEvent", {Orders, ""}},
      {"cudaGetDeviceProperties", {Queries, "gn"}},
      {"cudaDeviceGetAttribute", {Queries, "g_n"}},
      {"cuDeviceGetAttribute", {Queries, "g_n"}},
      {"cudaSetDevice", {SelectsDevice, "n"}},
      {"cuCtxSetCurrent", {SelectsDevice, ""}},
      {"cuCtxPushCurrent", {SelectsDevice, ""}},
      {"cuCtxCreate", {SelectsDevice, ""}},
      {"cudaFuncSetAttribute", {OptsIn, "fab"}},
      {"cuFuncSetAttribute", {OptsIn, "fab"}},
      {"cuKernelSetAttribute", {OptsIn, "ab"}},
      {"cudaKernelSetAttributeForDevice", {OptsIn, "_ab"}}};
  return Table;
}

/// Whether it has an overload that takes an execution policy.
bool isThrustAlgorithm(const FunctionDecl &Function) {
  return llvm::any_of(
      Function.getDeclContext()->lookup(Function.getDeclName()),
      [](const NamedDecl *Candidate) {
        const FunctionDecl *Overload = Candidate->getAsFunction();
        return Overload && Overload->getNumParams() > 1 &&
               StringRef(Overload->getParamDecl(0)->getType().getAsString())
                   .contains("execution_policy_base");
      });
}

/// thrust::device_ptr, or an iterator that is made from one.
bool iteratesOnDevice(QualType Type) {
  return nameOf(classOf(Type)) == "device_ptr" ||
         (classOf(Type) &&
          llvm::any_of(typeArgumentsOf(Type), iteratesOnDevice));
}

/// Whether a policy or an iterator of Thrust's, as the first argument, sends
/// the work to the default stream.
bool choosesDefaultStream(const Expr *First) {
  const CXXRecordDecl *Class =
      classOf(First->IgnoreUnlessSpelledInSource()->getType());
  if (nameOf(Class) == "execute_with_allocator") {
    const auto *Made =
        dyn_cast<CXXOperatorCallExpr>(First->IgnoreUnlessSpelledInSource());
    return Made && Made->getNumArgs() && choosesDefaultStream(Made->getArg(0));
  }
  return isOneOf(nameOf(Class), {"par_t", "par_nosync_t"}) &&
         nameOf(dyn_cast<NamedDecl>(Class->getParent())) == "cuda_cub";
}

bool isNull(const Value &Given) {
  return !Given.IsPlace && !Given.Base && Given.Symbol->is(0);
}

} // namespace

void HostRun::setStream(Operation &Made, const Value &Stream,
                        const Expr *Written) {
  Made.Stream = Written;
  Made.On = isNull(Stream) ? Operation::DefaultStream
            : !Stream.IsPlace && !Stream.Base && Stream.Symbol->IsConstant
                ? Operation::NamedDefault
                : Operation::OtherStream;
}

void HostRun::setStream(Operation &Made, const Call &From) {
  for (auto [Index, Given] : llvm::enumerate(From.Arguments))
    if (isStream(Given.Type) && Made.On != Operation::OtherStream)
      setStream(Made, Given, writtenArgument(From, Index));
}

std::optional<Value> HostRun::modelRuntime(const Call &Made) {
  QualType Type = Made.Node->getType();
  if (!Type->isEnumeralType() && !Type->isDependentType())
    return std::nullopt;
  // The toolkit's calls succeed.
  Value Status = typed(Math.constant(0, Code.intTypeOf(Type)), Type);
  StringRef Name = Made.Name.split('_').first, Stem = Name;
  if (Name.contains("Launch") && Name.contains("Kernel")) {
    launchByCall(Made);
    return Status;
  }
  bool IsAsync = Stem.consume_back("Async");
  auto Known = entries().find(Stem);
  if (Known == entries().end()) {
    if (Name.contains("HostRegister") || Name.contains("Prefetch") ||
        Name.contains("Advise"))
      llvm::for_each(Made.Arguments, [&](const Value &V) { handOn(V); });
    if (IsAsync || Name.contains("EventRecord") || Name.contains("Launch"))
      setStream(add(Operation::Enqueues, Made.Node, Name), Made);
    clobberOperands(Made);
    return Status;
  }
  const Entry &Does = Known->second;
  // In a template, a call has no default arguments yet.
  if (Made.Arguments.size() < Does.Roles.size())
    return std::nullopt;
  Operation Noted = add(Does.What, Made.Node, Name);
  Out.Operations.pop_back();
  setStream(Noted, Made);
  if (!IsAsync &&
      (Does.What == Operation::Copies || Does.What == Operation::Fills))
    Noted.On = Operation::DefaultStream;
  std::optional<Value> Output;
  for (auto [Index, Role, Operand] :
       llvm::zip(llvm::seq(Does.Roles.size()), Does.Roles, Made.Arguments)) {
    const Expr *Written = writtenArgument(Made, Index);
    Value Given = Role == 'y' ? Operand : read(Operand, Made.Node);
    if (Role == 'p' || Role == 'y') {
      Noted.Pointers.push_back(pointerOf(Given, Written));
    } else if (Role == '+') {
      Noted.Pointers[Does.Roles.find('y')].Offset = Given.Symbol;
    } else if (Role == 'b' || Role == 'n') {
      (Role == 'b' ? Noted.Bytes : Noted.Number) = {exact(Given.Symbol),
                                                    Written};
    } else if (Role == 'o' || Role == 'g') {
      Output = pointee(Given);
    } else if (Role == 'f') {
      Noted.Function = regionOf(Given.Base);
    } else if (Role == 'a' && Given.Symbol->IsConstant &&
               !Given.Symbol->is(MaxDynamicShared)) {
      return Status;
    }
  }
  // A copy within the device does not make the host wait.
  Noted.Blocks =
      Does.What == Operation::Copies && !IsAsync && !Name.ends_with("DtoD") &&
      !(Noted.Number.Value && Noted.Number.Value->is(DeviceToDevice));
  if (Does.What == Operation::Allocates) {
    Value Address = allocate(
        {Does.Gives, Made.Node->getBeginLoc(), Name, Noted.Bytes.Value},
        Code.AST.VoidPtrTy);
    Noted.Pointers.push_back(pointerOf(Address, writtenArgument(Made, 0)));
    if (Name == "cudaMallocPitch")
      clobberOperands(Made);
    // The driver's addresses are integers, and stay addresses.
    assign(offsetBy(*Output, 0, Address.Type), Address, Made.Node);
  } else if (Does.What == Operation::Queries) {
    assign(*Output, holding(fresh(Long, OnUnseen | OnGpu), Output->Type),
           Made.Node);
  } else if (Does.What == Operation::OptsIn) {
    // It fails on a GPU with less memory, and code may go on from that.
    Status = typed(unknown(Code.intTypeOf(Type)), Type);
    Noted.Status = Status.Symbol;
  } else {
    clobberOperands(Made);
  }
  Out.Operations.push_back(std::move(Noted));
  return Status;
}

void HostRun::modelLibraries(const Call &Made) {
  if (!Made.Function)
    return;
  StringRef Library = outermostNamespace(Made.Function),
            Owner = ownerName(Made.Function);
  if (isOneOf(Library, {"at", "c10", "torch"})) {
    if (isOneOf(Made.Name, {"set_device", "SetDevice"}) ||
        (isa<CXXConstructorDecl>(Made.Function) && Owner.ends_with("Guard") &&
         (Owner.contains("CUDA") || Owner.contains("Device") ||
          Owner.contains("Stream"))))
      add(Operation::SelectsDevice, Made.Node, Owner);
    else if (Made.Name.ends_with("synchronize"))
      add(Operation::Waits, Made.Node, Made.Name);
    else if (Made.Name == "numel" && Made.Self)
      Host.ElementCounts.insert(resultOf(Made, OnInput).Symbol);
    else if (Made.Name == "getDeviceProperties" && Made.Arguments.size() == 1)
      add(Operation::Queries, Made.Node, Made.Name).Number = {
          Made.Arguments[0].IsPlace ? fresh(Int, OnUnseen)
                                    : Made.Arguments[0].Symbol,
          writtenArgument(Made, 0)};
  } else if (Library == "cub" && Owner.starts_with("Device")) {
    // With no storage, it only tells how much it needs.
    if (Made.Arguments.size() < 2 ||
        (isNull(Made.Arguments[0]) && Made.Arguments[0].Type->isPointerType()))
      return;
    Operation &Noted = add(Operation::Enqueues, Made.Node, Made.Name);
    setStream(Noted, Made);
    Noted.Pointers.push_back({.IsCallers = true});
  } else if (Library == "thrust" && !Made.Self && Made.Arguments.size() > 1 &&
             writtenArgument(Made, 0) && isThrustAlgorithm(*Made.Function)) {
    const Expr *First = writtenArgument(Made, 0);
    bool HasPolicy =
        nameOf(classOf(
            Made.Function->getParamDecl(0)->getType().getNonReferenceType())) ==
        "execution_policy_base";
    if (HasPolicy ? !choosesDefaultStream(First)
                  : llvm::none_of(Made.Arguments, [](const Value &Given) {
                      return iteratesOnDevice(Given.Type);
                    }))
      return;
    Operation &Noted = add(Operation::Enqueues, Made.Node, Made.Name);
    Noted.On = Operation::DefaultStream;
    Noted.Stream = HasPolicy ? First : nullptr;
    Noted.Blocks = true;
    Noted.Pointers.push_back({.IsCallers = true});
  }
}

/// A function that is handed the default stream is judged as if it had another:
/// the fault, if any, is the caller's.
std::optional<Value> HostRun::passStream(const Call &Made) {
  if (llvm::none_of(Made.Arguments, [](const Value &Given) {
        return isStream(Given.Type) && isNull(Given);
      }))
    return std::nullopt;
  Operation &Noted = add(Operation::Enqueues, Made.Node, Made.Name);
  setStream(Noted, Made);
  Noted.IsHelper = true;
  Call Changed = Made;
  for (Value &Given : Changed.Arguments)
    if (isStream(Given.Type) && isNull(Given))
      Given = unknownOf(Given.Type);
    else if (isPointer(Given) && !isStream(Given.Type))
      Noted.Pointers.push_back(pointerOf(Given, nullptr));
  return dispatch(Changed);
}

} // namespace cudalint::kernel
