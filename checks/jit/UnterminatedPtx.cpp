#include "analysis/jit/JitModel.h"
#include "checks/Check.h"

using namespace clang;

namespace cudalint {

using namespace jit;

/// Where some path adds the NUL, or has it before the same copy, the others
/// have most often found one there.
static bool isEverMended(const Step &Call, const Arrival &Bare) {
  return llvm::any_of(Call.Arrivals, [&](const Arrival &Seen) {
    return Seen.End == Ending::Mended ||
           (Seen.End == Ending::Unknown && Seen.EndsAt.isValid() &&
            Seen.EndsAt == Bare.EndsAt);
  });
}

static void run(Pass &P, Reporter &Out) {
  llvm::DenseSet<const Expr *> Reported;
  for (const Step &Call : P.analysis<JitModel>().steps()) {
    // Only the driver's functions are documented to read PTX up to a NUL.
    if (Call.Entry->From != Library::Driver || Call.FollowsSetup ||
        Call.MayHaveLostImage)
      continue;
    for (const Arrival &Seen : Call.Arrivals) {
      if (Seen.Input != ImageKind::Ptx || Seen.End != Ending::Unterminated ||
          isEverMended(Call, Seen) || !Reported.insert(Call.Call).second)
        continue;
      Finding &Fault =
          Out.report(P.site(Call.Loc), Call.Entry->Name,
                     "the PTX given to '" + Call.Entry->Name +
                         "' has no NUL at its end, so the driver reads on into "
                         "whatever follows it; append one");
      if (Seen.EndsAt.isValid())
        Fault.Notes.push_back(
            P.note(Seen.EndsAt, "the text gets its last byte here"));
    }
  }
}

extern const Check UnterminatedPtxCheck{.Name = "cuda-jit-unterminated-ptx",
                                        .RunsOn = Side::Host,
                                        .Words = entryPointWords(),
                                        .Run = run};

} // namespace cudalint
