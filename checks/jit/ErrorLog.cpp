#include "analysis/jit/JitModel.h"
#include "checks/Check.h"
#include "checks/fix/Fixes.h"

using namespace clang;

namespace cudalint {

using namespace jit;

static bool mayGet(const JitCall &Call, ImageKind Kind) {
  return llvm::any_of(Call.each<Image>(),
                      [&](const Image &Given) { return Given.Kind == Kind; });
}

/// Whether no path shows PTX, and one shows machine code. A path on which the
/// kind is unknown is most often the error path of the code that fetches a
/// cubin.
static bool takesOnlyBinaries(const JitCall &Call) {
  return mayGet(Call, ImageKind::Binary) && !mayGet(Call, ImageKind::Ptx);
}

/// Whether every input of a link is machine code. Inputs that cannot be tied to
/// a link may belong to any.
static bool linksOnlyBinaries(Pass &P, const JitCall *Link, Library From) {
  llvm::SmallVector<const JitCall *> Own, Stray;
  for (const JitCall &Call : jitCalls(P))
    if (Call.Entry->Does == Role::Add && Call.Entry->From == From &&
        Call.IsConclusive && (!Call.Link || Call.Link == Link))
      (Call.Link ? Own : Stray).push_back(&Call);
  const auto &Inputs = Own.empty() ? Stray : Own;
  return !Inputs.empty() && llvm::all_of(Inputs, [](const JitCall *Input) {
    return takesOnlyBinaries(*Input);
  });
}

static bool mayCompile(Pass &P, const JitCall &Call) {
  const EntryPoint &Entry = *Call.Entry;
  if (Entry.Does == Role::Create)
    return Entry.From == Library::Driver &&
           !linksOnlyBinaries(P, &Call, Entry.From);
  if (Entry.Does == Role::Complete)
    return !linksOnlyBinaries(P, Call.Link, Entry.From);
  // A load that takes no options is the right call for a cubin.
  if (Entry.Does == Role::Load && Entry.Values < 0)
    return mayGet(Call, ImageKind::Ptx);
  return !takesOnlyBinaries(Call);
}

static bool neverRequestsLog(const JitCall &Call) {
  // The log of a link is requested when the link is created.
  return Call.Entry->Does != Role::Add && Call.Entry->Does != Role::Complete &&
         llvm::all_of(Call.each<LogRequest>(), [](LogRequest Request) {
           return Request == LogRequest::Absent;
         });
}

static void reportMissingLog(Pass &P, Reporter &Out, const JitCall &Call) {
  StringRef Name = Call.Entry->Name;
  StringRef Fault =
      Call.Entry->Values >= 0
          ? "is given no error log, so a failed compilation cannot say why; "
            "pass CU_JIT_ERROR_LOG_BUFFER and its size"
          : "compiles PTX here but takes no error log, so a failure cannot say "
            "why; use 'cuModuleLoadDataEx' with CU_JIT_ERROR_LOG_BUFFER";
  offerNewLog(P, Out.report(P.site(Call.Loc), Name, "'" + Name + "' " + Fault),
              Call);
}

static void reportUnreadLog(Pass &P, Reporter &Out, const JitCall &Call) {
  const EntryPoint &Entry = *Call.Entry;
  StringRef Remedy = Entry.From == Library::Nvrtc ? "call 'nvrtcGetProgramLog'"
                     : Entry.From == Library::NvJitLink
                         ? "call 'nvJitLinkGetErrorLog'"
                         : "show the buffer";
  Finding &Fault = Out.report(P.site(Call.Loc), Entry.Name,
                              "when '" + Entry.Name +
                                  "' fails, its error log is never read; " +
                                  Remedy + " before handling the failure");
  Fault.Notes.push_back(P.note(Call.get<LogUse>().UnreadAt,
                               "the failure path leaves here, log unread"));
  offerToPrintLog(P, Fault, Call);
}

/// Whether the function that makes the call fetches the log for those of its
/// callers that want it.
static bool offersLog(Pass &P, const JitCall &Call) {
  return llvm::any_of(jitCalls(P), [&](const JitCall &Other) {
    return Other.Call == Call.Call && Other.get<LogUse>().IsFetchedByCaller;
  });
}

static void run(Pass &P, Reporter &Out) {
  for (const JitCall &Call : jitCalls(P)) {
    const LogUse &Log = Call.get<LogUse>();
    if (!Call.IsConclusive || Log.IsRetried || !mayCompile(P, Call))
      continue;
    if (neverRequestsLog(Call))
      reportMissingLog(P, Out, Call);
    else if (Log.UnreadAt.isValid() && !Log.MayBeRead && !offersLog(P, Call))
      reportUnreadLog(P, Out, Call);
  }
}

extern const Check ErrorLogCheck{.Name = "cuda-jit-error-log",
                                 .Level = Severity::Warning,
                                 .RunsOn = Side::Host,
                                 .Words = entryPointWords(),
                                 .Run = run};

} // namespace cudalint
