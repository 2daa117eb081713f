#include "analysis/jit/JitModel.h"
#include "checks/Check.h"

using namespace clang;

namespace cudalint {

using namespace jit;

/// The flag that some path builds from the capability with no limit on it.
static const Spelling *uncheckedFlag(const JitCall &Call) {
  const ArchLimits &Limits = Call.get<ArchLimits>();
  if (Limits.MayBeLimited || Limits.IsRetried)
    return nullptr;
  const Spelling *Found = nullptr;
  bool HasOtherWay = false;
  for (const ArchFlags &Seen : Call.each<ArchFlags>()) {
    HasOtherWay |= Seen.Archs.empty();
    for (const Spelling &Arch : Seen.Archs)
      if (!Arch.MarkedNumber || Seen.IsBounded)
        HasOtherWay = true;
      else if (!Found)
        Found = &Arch;
  }
  // Asking NVRTC is a limit only if the answer can change the outcome.
  return Limits.AsksNvrtc && HasOtherWay ? nullptr : Found;
}

/// The call that asked the device, if the code shows one.
static const Expr *queryBehind(const Term *Number) {
  while (Number->Kind != Term::Output && !Number->Operands.empty()) {
    const auto *Next = llvm::find_if(Number->Operands, [](const Term *Operand) {
      return Operand->has(Capability);
    });
    Number = Next == Number->Operands.end() ? Number->Operands[0] : *Next;
  }
  return Number->Kind == Term::Output ? Number->Origin : nullptr;
}

/// Whether a constructor, or the like, refuses new devices before \p Call.
static bool isLimitedBySetup(Pass &P, const JitCall &Call) {
  return llvm::any_of(jitCalls(P), [&](const JitCall &Other) {
    return Other.FollowsSetup && Other.Call == Call.Call &&
           Other.Where == Call.Where && !uncheckedFlag(Other) &&
           llvm::any_of(Other.each<ArchFlags>(), [](const ArchFlags &Seen) {
             return llvm::any_of(Seen.Archs,
                                 std::mem_fn(&Spelling::MarkedNumber));
           });
  });
}

static void run(Pass &P, Reporter &Out) {
  llvm::DenseSet<const Expr *> Reported;
  for (const JitCall &Call : jitCalls(P)) {
    if (Call.Entry->Does != Role::Compile ||
        !(Call.IsConclusive || Call.FollowsSetup))
      continue;
    const Spelling *Flag = uncheckedFlag(Call);
    if (!Flag || isLimitedBySetup(P, Call) ||
        !Reported.insert(Call.Call).second)
      continue;
    Finding &Fault = Out.report(
        P.site(Call.Loc), Call.Entry->Name,
        "the device's compute capability becomes the architecture flag of '" +
            Call.Entry->Name +
            "' with no upper limit, so the call fails on any GPU newer than "
            "this NVRTC; cap it with 'nvrtcGetSupportedArchs'");
    if (const Expr *Query = queryBehind(Flag->MarkedNumber))
      Fault.Notes.push_back(
          P.note(Query->getBeginLoc(), "the capability is read here"));
    Fault.Notes.push_back(
        P.note(Flag->FirstDigit->getBeginLoc(), "it goes into the flag here"));
  }
}

extern const Check ArchUncheckedCheck{.Name = "cuda-jit-arch-unchecked",
                                      .Level = Severity::Warning,
                                      .RunsOn = Side::Host,
                                      .Words = entryPointWords(),
                                      .Run = run};

} // namespace cudalint
