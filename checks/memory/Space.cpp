#include "analysis/Syntax.h"
#include "checks/fix/FixBuilder.h"
#include "checks/launch/Arguments.h"
#include "checks/memory/Regions.h"

using namespace clang;

namespace cudalint {
using namespace kernel;
namespace {

bool isOnlyOnHost(const Pointer &Given) {
  return Given.Into && Given.Into->isPageable() && !Given.Into->MayBeRegistered;
}

/// Whether a kernel does more with a pointer than compare it or print it.
bool mayFollow(const FunctionDecl &Kernel, size_t Index) {
  if (Index >= Kernel.getNumParams())
    return false;
  const ParmVarDecl *Parameter = Kernel.getParamDecl(Index);
  int Uses = !Kernel.doesThisDeclarationHaveABody();
  forEachNode(Kernel.getBody(), [&](const Stmt *Node) {
    Uses += isa<DeclRefExpr>(Node) && referencedDecl(Node) == Parameter;
    const auto *Binary = dyn_cast<BinaryOperator>(Node);
    const auto *Cast = dyn_cast<CastExpr>(Node);
    if ((Binary && Binary->isComparisonOp()) ||
        calledName(dyn_cast<Expr>(Node)) == "printf" ||
        (Cast && llvm::is_contained(
                     {CK_PointerToBoolean, CK_PointerToIntegral, CK_ToVoid},
                     Cast->getCastKind())))
      for (const Stmt *Child : Node->children())
        Uses -= Parameter->getType()->isPointerType() &&
                referencedDecl(cast<Expr>(Child)->IgnoreParenImpCasts()) ==
                    Parameter;
  });
  return Uses > 0;
}

struct SpaceJudge {
  Pass &P;
  Reporter &Out;
  const HostCode &Host;
  const Operation &Made;

  Finding *report(const Pointer &Given, const Twine &Message) {
    return Host.mayHappen(Made)
               ? &reportOn(Host, Out, Made, *Given.Into, Message)
               : nullptr;
  }

  void judgeSymbol(const Pointer &Given) {
    if (Given.kind() != Region::Symbol || Made.Name.contains("Symbol"))
      return;
    if (Finding *Fault = report(Given, "in host code, the address of " +
                                           describe(*Given.Into) +
                                           " is not its address on the GPU"))
      Fault->advise(Made.What == Operation::Copies
                        ? "use cudaMemcpyToSymbol or cudaMemcpyFromSymbol"
                        : "get that with cudaGetSymbolAddress");
  }

  void judgeLaunch() {
    const FunctionDecl *Kernel = Made.Launched->Kernel;
    for (auto [Index, Given] : llvm::enumerate(Made.Pointers)) {
      if (!Kernel || !mayFollow(*Kernel, Index))
        continue;
      judgeSymbol(Given);
      // Code that asks the GPU first may know that it reaches such memory.
      if (isOnlyOnHost(Given) && !Made.Condition->dependsOn(OnGpu))
        report(Given, kernelName(Made) + " is given " + describe(*Given.Into) +
                          ", which is an illegal address on a GPU with no "
                          "access to pageable memory");
    }
  }

  void offerKind(Finding &Fault) {
    auto SideOf = [](const Pointer &Given) -> StringRef {
      return Given.kind() == Region::Device                          ? "Device"
             : isOnlyOnHost(Given) || Given.kind() == Region::Pinned ? "Host"
                                                                     : "";
    };
    StringRef To = SideOf(Made.Pointers[0]), From = SideOf(Made.Pointers[1]);
    const Expr *Written = Made.Number.Written;
    // A helper's other callers may need the kind that it has.
    if (To.empty() || From.empty() || !Written || Made.At.Through ||
        !isa_and_nonnull<EnumConstantDecl>(namedDecl(Written)))
      return;
    std::string Kind = ("cudaMemcpy" + From + "To" + To).str();
    FixBuilder Fix(P, "use " + Kind, /*Safe=*/false);
    Fix.replace(Written, Kind);
    Fix.offer(Fault);
  }

  void judgeCopy() {
    const Term *Kind = Made.Number.Value;
    for (auto [Index, Given] : llvm::enumerate(Made.Pointers)) {
      judgeSymbol(Given);
      if (!Kind || !isOnlyOnHost(Given) ||
          !(Kind->is(DeviceToDevice) ||
            Kind->is(Index ? DeviceToHost : HostToDevice)))
        continue;
      if (Finding *Fault =
              report(Given, "this copy fails: its kind puts the " +
                                Twine(Index ? "source" : "destination") +
                                " on the device, but that is " +
                                describe(*Given.Into)))
        offerKind(*Fault);
      return;
    }
  }

  void judgeFill(const Pointer &Given) {
    judgeSymbol(Given);
    if (isOnlyOnHost(Given))
      report(Given, "'" + Made.Name + "' fails on " + describe(*Given.Into));
  }

  void judgeFree(const Pointer &Given) {
    Region::Kind Kind = Given.kind();
    bool IsCudas = Made.Name.starts_with("cuda");
    StringRef Right = Kind == Region::Pinned ? "cudaFreeHost"
                      : Kind == Region::Device || Kind == Region::Managed
                          ? "cudaFree"
                      : Kind == Region::Malloc ? "free"
                                               : "";
    if (Right.starts_with("cuda")
            ? Made.Name.drop_back(Made.Name.ends_with("Async") ? 5 : 0) == Right
            : !IsCudas || !Given.Into || !Given.Into->isPageable())
      return;
    Finding *Fault = report(
        Given,
        "'" + Made.Name + "' cannot release " + describe(*Given.Into) +
            (IsCudas ? ": it fails, and frees nothing" : ", and may crash"));
    const auto *Call = dyn_cast<CallExpr>(Made.At.Node);
    if (!Fault || Right.empty())
      return;
    // free() returns nothing for a check to read.
    if (!Call || Call->getNumArgs() != 1 || Right == "free" || Made.At.Through)
      return Fault->advise("release it with " + Right.str());
    FixBuilder Fix(P, "call " + Right.str(), /*Safe=*/false);
    Fix.replace(Call->getCallee(), Right);
    Fix.offer(*Fault);
  }

  void run() {
    if (Made.What == Operation::Launches)
      judgeLaunch();
    else if (Made.What == Operation::Copies)
      judgeCopy();
    else if (Made.What == Operation::Fills)
      judgeFill(Made.Pointers[0]);
    else if (Made.What == Operation::Frees)
      judgeFree(Made.Pointers[0]);
    else if (Made.What == Operation::Touches)
      report(Made.Pointers[0],
             (Made.Name.empty() ? "the host" : "'" + Made.Name.str() + "'") +
                 " cannot use device memory directly, and crashes");
  }
};

void run(Pass &P, Reporter &Out) {
  const HostCode &Host = P.analysis<HostCode>();
  for (const HostTrace &Run : Host.Traces)
    for (const Operation &Made : Run.Operations)
      SpaceJudge{P, Out, Host, Made}.run();
}

} // namespace

extern const Check SpaceCheck{.Name = "cuda-memory-space",
                              .RunsOn = Side::Host,
                              .Words = MemoryWords,
                              .Run = run};

} // namespace cudalint
