#include "analysis/jit/Images.h"
#include "analysis/jit/JitModel.h"
#include "analysis/jit/Logs.h"
#include "checks/Check.h"
#include "checks/fix/Fixes.h"

using namespace clang;

namespace cudalint {

using namespace jit;

static bool mayGet(const JitCall &Call, ImageKind Kind) {
  return llvm::any_of(Call.each<Image>(),
                      [&](const Image &Given) { return Given.Kind == Kind; });
}

/// A path on which the kind is unknown is most often the error path of the code
/// that fetches a cubin.
static bool takesOnlyBinaries(const JitCall &Call) {
  return mayGet(Call, ImageKind::Binary) && !mayGet(Call, ImageKind::Ptx);
}

/// Inputs that cannot be tied to a link may belong to any.
static bool linksOnlyBinaries(const JitCall *Link, Library From,
                              const JitModel &Model) {
  llvm::SmallVector<const JitCall *> Own, Stray;
  for (const JitCall &Call : Model.calls())
    if (Call.Entry->Does == Role::Add && Call.Entry->From == From &&
        Call.IsConclusive && (!Call.Link || Call.Link == Link))
      (Call.Link ? Own : Stray).push_back(&Call);
  const auto &Inputs = Own.empty() ? Stray : Own;
  return !Inputs.empty() && llvm::all_of(Inputs, [](const JitCall *Input) {
    return takesOnlyBinaries(*Input);
  });
}

static bool mayCompile(const JitCall &Call, const JitModel &Model) {
  const EntryPoint &Entry = *Call.Entry;
  switch (Entry.Does) {
  case Role::Load:
  case Role::LazyLoad:
  case Role::Add:
    // A load that takes no options is the right call for a cubin.
    if (Entry.Does == Role::Load && Entry.Values < 0)
      return mayGet(Call, ImageKind::Ptx);
    return !takesOnlyBinaries(Call);
  case Role::Create:
    return Entry.From == Library::Driver &&
           !linksOnlyBinaries(&Call, Entry.From, Model);
  case Role::Complete:
    return !linksOnlyBinaries(Call.Link, Entry.From, Model);
  default:
    return true;
  }
}

static bool neverRequestsLog(const JitCall &Call) {
  // The log of a link is requested when the link is created.
  return Call.Entry->Does != Role::Add && Call.Entry->Does != Role::Complete &&
         llvm::all_of(Call.each<LogRequest>(), [](LogRequest Request) {
           return Request == LogRequest::Absent;
         });
}

static Finding &reportMissingLog(Pass &P, Reporter &Out, const JitCall &Call) {
  const EntryPoint &Entry = *Call.Entry;
  if (Entry.Values >= 0)
    return Out.report(P.site(Call.Loc), Entry.Name,
                      "'" + Entry.Name +
                          "' is given no error log, so a failed compilation "
                          "cannot say why; pass CU_JIT_ERROR_LOG_BUFFER and "
                          "its size");
  return Out.report(P.site(Call.Loc), Entry.Name,
                    "'" + Entry.Name +
                        "' compiles PTX here but takes no error log, so a "
                        "failure cannot say why; use 'cuModuleLoadDataEx' "
                        "with CU_JIT_ERROR_LOG_BUFFER");
}

static Finding &reportUnreadLog(Pass &P, Reporter &Out, const JitCall &Call) {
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
  return Fault;
}

/// A function may offer the log to callers that want it.
static bool offersLog(const JitCall &Call, const JitModel &Model) {
  return llvm::any_of(Model.calls(), [&](const JitCall &Other) {
    return Other.Call == Call.Call && Other.get<LogUse>().IsFetchedByCaller;
  });
}

static void run(Pass &P, Reporter &Out) {
  const auto &Model = P.analysis<JitModel>();
  for (const JitCall &Call : Model.calls()) {
    const LogUse &Log = Call.get<LogUse>();
    if (!Call.IsConclusive || Log.IsRetried || !mayCompile(Call, Model))
      continue;
    if (neverRequestsLog(Call))
      offerNewLog(P, reportMissingLog(P, Out, Call), Call, Model);
    else if (Log.UnreadAt.isValid() && !Log.MayBeRead &&
             !offersLog(Call, Model))
      offerToPrintLog(P, reportUnreadLog(P, Out, Call), Call, Model);
  }
}

extern const Check ErrorLogCheck{.Name = "cuda-jit-error-log",
                                 .Level = Severity::Warning,
                                 .RunsOn = Side::Host,
                                 .Words = entryPointWords(),
                                 .Run = run};

} // namespace cudalint
