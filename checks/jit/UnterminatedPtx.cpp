#include "analysis/jit/JitModel.h"
#include "checks/Check.h"

using namespace clang;

namespace cudalint {

using namespace jit;

/// Whether some path adds the NUL, or has it before the same copy. The others
/// have then most often found one there.
static bool isEverMended(const JitCall &Call, const Ending &Bare) {
  return llvm::any_of(Call.each<Ending>(), [&](const Ending &End) {
    return End.Kind == Ending::Mended ||
           (End.Kind == Ending::Unknown && End.At.isValid() &&
            End.At == Bare.At);
  });
}

static void run(Pass &P, Reporter &Out) {
  llvm::DenseSet<const Expr *> Reported;
  for (const JitCall &Call : jitCalls(P)) {
    // Only the driver's functions are documented to read PTX up to a NUL.
    if (Call.Entry->From != Library::Driver || Call.FollowsSetup)
      continue;
    for (const Invocation &Seen : Call.Invocations) {
      const Ending &End = Seen.get<Ending>();
      if (Seen.get<Image>().Kind != ImageKind::Ptx ||
          End.Kind != Ending::Unterminated || isEverMended(Call, End) ||
          !Reported.insert(Call.Call).second)
        continue;
      Finding &Fault =
          Out.report(P.site(Call.Loc), Call.Entry->Name,
                     "the PTX given to '" + Call.Entry->Name +
                         "' has no NUL at its end, so the driver reads on into "
                         "whatever follows it; append one");
      if (End.At.isValid())
        Fault.Notes.push_back(
            P.note(End.At, "the text gets its last byte here"));
    }
  }
}

extern const Check UnterminatedPtxCheck{.Name = "cuda-jit-unterminated-ptx",
                                        .RunsOn = Side::Host,
                                        .Words = entryPointWords(),
                                        .Run = run};

} // namespace cudalint
