#include "analysis/jit/Logs.h"

#include "analysis/jit/Images.h"
#include "analysis/jit/Options.h"

using namespace clang;

namespace cudalint::jit {

/// A path has at most so many failures of its own.
constexpr size_t MaxFailures = 2;
/// Among more paths than this, a failure that so many calls have followed no
/// longer keeps its own. It then counts for all paths.
constexpr size_t MaxFailingPaths = 24, MaxAge = 3;
/// The field in which the handle of a link or a library keeps its log buffer.
constexpr llvm::StringLiteral LogField = "error log";

namespace {

/// A call that failed on this path, and whose log has not been read.
struct Failure {
  JitCall *Failed = nullptr;
  /// The log buffer, or the handle that holds the log. Null if there is none.
  const Place *Log = nullptr;
  const Term *Image = nullptr;
  bool IsLogDestroyed = false;
  /// How many JIT calls the run had met by then.
  size_t Birth = 0;

  bool isInHandle() const { return Failed->Entry->From != Library::Driver; }
  LogUse &use() const { return Failed->edit<LogUse>(); }
};

/// A fact of a path.
using Failures = std::vector<Failure>;

} // namespace

static LogRequest requestOf(const EntryCall &Call) {
  if (Call.Entry.From != Library::Driver)
    return LogRequest::Present;
  const Options &Given = Call.Seen.get<Options>();
  for (const Slot &Pair : Given.Slots)
    if (Pair.Key.asNumber() == ErrorLogBufferKey && Pair.Item.asNumber() != 0)
      return LogRequest::Present;
  return Call.Entry.Values < 0 || Given.HasAllKeys ? LogRequest::Absent
                                                   : LogRequest::Unknown;
}

/// The buffer that a call of the driver writes its errors to, or unset.
static Value bufferOf(const EntryCall &Call, const State &S) {
  if (Call.Handle && !Call.Entry.createsHandle())
    return Call.Creator ? S.load(Call.Handle->field(LogField)) : Value();
  for (const Slot &Pair : Call.Seen.get<Options>().Slots)
    if (Pair.Key.asNumber() == ErrorLogBufferKey)
      return Pair.Item;
  return {};
}

/// Empty where a failure of the call says nothing about a log.
static std::optional<Failure> failureOf(const EntryCall &Call, const State &S) {
  Role Does = Call.Entry.Does;
  Value Buffer = bufferOf(Call, S);
  if (Does == Role::UseLibrary && Buffer.Target)
    return Failure{Call.Creator, Buffer.buffer()};
  // Creating compiles nothing, so its failure leaves nothing in the log.
  if (!Call.Record || Does == Role::Create)
    return std::nullopt;
  Failure Pending{.Failed = Call.Record,
                  .Image = Call.Seen.get<Image>().Content};
  if (Pending.isInHandle())
    Pending.Log = Call.Handle->buffer();
  else if (Buffer.Target || Buffer.Sym)
    Pending.Log = S.pointee(Buffer)->buffer();
  else if (Does == Role::Add || Does == Role::Complete)
    return std::nullopt;
  return Pending;
}

/// Whether text that is not in the tree may read a log.
static bool hasUnseenReader(const Engine &Run, const JitCall &Failed,
                            const Place *Log, bool MayFetchLog) {
  const EntryPoint &Entry = *Failed.Entry;
  if (Entry.From != Library::Driver)
    return MayFetchLog || Run.mayHaveLostUse(Failed.Arguments[Entry.Handle]);
  for (const Place *Part = Log; Part; Part = Part->Parent)
    if (Run.hasUnseenName(nameOf(Part->Decl)))
      return true;
  for (const Options &Given :
       (Failed.Link ? *Failed.Link : Failed).each<Options>())
    for (const Slot &Pair : Given.Slots)
      if (Pair.Key.asNumber() == ErrorLogBufferKey &&
          Run.hasUnseenUse(Pair.Item.Source))
        return true;
  return false;
}

namespace {

class LogTracker : public JitTracker {
public:
  void onEntryPoint(EntryCall &Call, State &S) override {
    if (Call.Record)
      noteAttempt(Call, S);
    else
      useHandle(Call, S);
    Value Buffer = bufferOf(Call, S);
    if (Call.Entry.createsHandle())
      S.store(Call.Handle->field(LogField), Buffer);
    std::optional<Failure> New = failureOf(Call, S);
    if (!New)
      return;
    Call.MayFail = true;
    if (Call.Record && New->Log && !New->isInHandle()) {
      // Where the slot points to a pointer, nobody can say what the log is.
      if (Buffer.Target && Buffer.Target->Kind != Place::Element)
        New->use().MayBeRead = true;
      else
        S.fill(New->Log, outputOf(Call.Whole, S));
    }
    // A call that runs again overwrites the log of its earlier failure.
    llvm::erase_if(S.edit<Failures>(), [&](const Failure &Earlier) {
      return Earlier.Failed == Call.Record || Earlier.use().MayBeRead;
    });
  }

  void onFailure(const EntryCall &Call, State &S) override {
    std::optional<Failure> New = failureOf(Call, S);
    if (!New)
      return;
    Failures &Own = S.edit<Failures>();
    if (Own.size() >= MaxFailures) {
      // Another path has this failure alone, unless only failures lead here.
      if (ReachedWithoutFailure.contains(New->Failed))
        return;
      share(Own.front());
      Own.erase(Own.begin());
    }
    New->Birth = Attempts.size();
    Own.push_back(*New);
  }

  bool isFailing(const State &S) const override {
    return !S.get<Failures>().empty() || !Shared.empty();
  }

  void onRead(const Place *Read, State &S) override {
    forEachFailureAt(Read, S, [](const Failure &Pending) {
      Pending.use().MayBeRead |= !Pending.isInHandle();
    });
  }

  void onEscape(const Value &V, bool ToUserCode, State &S) override {
    if (!isFailing(S))
      return;
    PlaceSet Reached;
    S.collectReachable(V, Reached);
    for (const Place *Object : Reached)
      forEachFailureAt(Object, S, [&](const Failure &Pending) {
        if (ToUserCode || !Pending.isInHandle())
          mayBeReadUnseen(Pending, S);
      });
  }

  /// A function of the user's that is not entered can still read globals.
  void onUnseenCall(UnseenCall &Call, State &S) override {
    const FunctionDecl *Function = Call.Syntax.Function;
    if (!isFailing(S) || Call.Owner != UnseenCall::User ||
        !Call.Syntax.Callee || S.Run->isLibrary(Function))
      return;
    // One that is only not worth its cost has no more access than others.
    bool IsRelevant =
        Function && S.Run->ask(&Tracker::isRelevant, Function) &&
        !(S.Run->Skipping && S.Run->Skipping->Reached == Limit::Helper);
    for (const Failure &Pending : S.get<Failures>())
      if (Pending.Log && (IsRelevant || isInVisibleGlobal(Pending.Log, S)))
        mayBeReadUnseen(Pending, S);
    S.Run->scan(S.Cells.outside().size());
    S.Cells.outside().forEach([&](const Place *Where, const Value &V) {
      if (V.Target && isInVisibleGlobal(Where, S))
        onEscape(V, /*ToUserCode=*/true, S);
    });
  }

  void onMove(llvm::function_ref<void(const Place *&)> Relocate,
              State &S) override {
    if (isFailing(S))
      for (Failure &Pending : S.edit<Failures>())
        Relocate(Pending.Log);
  }

  /// One path that reads the log settles the matter for all.
  void beforeMerge(State &S, size_t Paths) override {
    auto IsSettled = [](const Failure &Each) { return Each.use().MayBeRead; };
    if (llvm::any_of(S.get<Failures>(), IsSettled))
      llvm::erase_if(S.edit<Failures>(), IsSettled);
    // All go at once, so that the path joins those without a failure.
    if (Paths > MaxFailingPaths && !S.get<Failures>().empty() &&
        Attempts.size() > S.get<Failures>().front().Birth + MaxAge)
      for (const Failure &Each : std::exchange(S.edit<Failures>(), {}))
        share(Each);
  }

  size_t signature(const State &S) const override {
    size_t Sum = 0;
    for (const Failure &Each : S.get<Failures>())
      Sum += llvm::hash_combine(Each.Failed, Each.Log, Each.IsLogDestroyed);
    return Sum;
  }

  void onPathEnd(const State &S, PathEnd End) override {
    for (const Failure &Pending : S.get<Failures>())
      if (Pending.Log)
        endUnread(Pending, S, End);
    // A local's end is the same on every path.
    S.Run->spend(Unended.size());
    llvm::erase_if(Unended, [&](const Failure &Pending) {
      endUnread(Pending, S, End);
      return Pending.Log->root()->Owner || Pending.use().MayBeRead;
    });
  }

  void conclude(Engine &Run, const JitCalls &Met) override {
    for (auto [Failed, Later] : Sequels)
      Failed->edit<LogUse>().IsRetried |=
          !ReachedWithoutFailure.contains(Later);
    bool MayFetchLog = Run.hasUnseenName([](StringRef Name) {
      const EntryPoint *Named = entryPointNamed(Name);
      return Named && Named->Does == Role::GetErrorLog;
    });
    for (auto [Failed, Log] : Unread)
      Failed->edit<LogUse>().MayBeRead |=
          hasUnseenReader(Run, *Failed, Log, MayFetchLog);
    for (auto [Failed, Open] : SkippedReaders)
      if (!Failed->get<LogUse>().MayBeRead)
        Run.dependOn(Open);
    for (auto [Failed, Open] : SkippedReaders)
      Failed->edit<LogUse>().MayBeRead = true;
    bool MayRequestLog = Run.hasUnseenName(
        [](StringRef Name) { return keyNamed(Name) == ErrorLogBufferKey; });
    for (JitCall &Call : Met)
      if (Call.Entry->Values >= 0 &&
          (MayRequestLog || Call.get<OptionUse>().MayLackKeys))
        for (Invocation &Seen : Call.Invocations)
          if (Seen.get<LogRequest>() == LogRequest::Absent &&
              Seen.get<Options>().Keys.asNumber() != 0)
            Seen.edit<LogRequest>() = LogRequest::Unknown;
  }

private:
  void share(const Failure &Old) {
    if (!EverShared.insert({Old.Failed, Old.Log}).second)
      return;
    if (!Old.Log) {
      SharedWithoutLog[Old.Image].push_back(Old.Failed);
      return;
    }
    Shared[Old.Log->root()].push_back(Old);
    Unended.push_back(Old);
  }

  /// Visits the failures whose log overlaps \p Object.
  void forEachFailureAt(const Place *Object, const State &S, auto Visit) {
    auto Try = [&](const Failure &Pending) {
      if (Pending.Log && Object->overlaps(Pending.Log))
        Visit(Pending);
      return Pending.use().MayBeRead;
    };
    llvm::for_each(S.get<Failures>(), Try);
    if (auto Found = Shared.find(Object->root()); Found != Shared.end()) {
      S.Run->scan(Found->second.size());
      llvm::erase_if(Found->second, Try);
      if (Found->second.empty())
        Shared.erase(Found);
    }
  }

  void mayBeReadUnseen(const Failure &Pending, const State &S) {
    if (const Gap *Open = S.Run->skippedCode())
      SkippedReaders.insert({Pending.Failed, Open});
    else
      Pending.use().MayBeRead = true;
  }

  void endUnread(const Failure &Pending, const State &S, PathEnd End) {
    if (End != PathEnd::EndsProgram && !Pending.IsLogDestroyed &&
        outlivesRoot(Pending.Log, S)) {
      Pending.use().IsLeftToCaller = Pending.use().MayBeRead = true;
      return;
    }
    Unread.insert({Pending.Failed, Pending.Log});
    const FunctionDecl *Root = Pending.Failed->Where->root()->Function;
    if (SourceLocation &At = Pending.use().UnreadAt; At.isInvalid())
      At = S.LeftBy ? S.LeftBy->getBeginLoc()
           : Root   ? Root->getEndLoc()
                    : Pending.Failed->Loc;
  }

  void noteAttempt(EntryCall &Call, const State &S) {
    Attempts.insert(Call.Record);
    if (S.get<Failures>().empty())
      ReachedWithoutFailure.insert(Call.Record);
    LogRequest Request = Call.Seen.edit<LogRequest>() = requestOf(Call);
    if (const Term *Content = Call.Seen.get<Image>().Content;
        Content && Request != LogRequest::Absent)
      for (JitCall *Failed : std::exchange(SharedWithoutLog[Content], {}))
        Failed->edit<LogUse>().IsRetried = true;
    for (const Failure &Pending : S.get<Failures>()) {
      if (Pending.Log || Request == LogRequest::Absent)
        continue;
      if (Pending.Image && Pending.Image == Call.Seen.get<Image>().Content)
        Pending.use().IsRetried = true;
      Sequels.insert({Pending.Failed, Call.Record});
    }
  }

  void useHandle(const EntryCall &Call, State &S) {
    const EntryPoint &Entry = Call.Entry;
    if (Entry.Does == Role::Destroy && Entry.From != Library::Driver)
      for (Failure &Pending : S.edit<Failures>())
        Pending.IsLogDestroyed |=
            Pending.Log == S.pointee(S.load(Call.Handle))->buffer();
    if (Entry.Does != Role::GetErrorLog)
      return;
    // Handles are easily lost track of, so any log of this library will do.
    for (const Failure &Pending : S.get<Failures>())
      if (Pending.Failed->Entry->From == Entry.From) {
        Pending.use().MayBeRead = true;
        Pending.use().IsFetchedByCaller |=
            Pending.Failed->Where == S.frame().Where;
      }
    if (Call.Handle)
      forEachFailureAt(Call.Handle, S, [](const Failure &Pending) {
        Pending.use().MayBeRead = true;
      });
    S.fill(pointeeOf(Call.Arguments[1], S)->buffer(), outputOf(Call.Whole, S));
  }

  /// Pairs of a failed load and a later call that may have a log.
  llvm::DenseSet<std::pair<JitCall *, const JitCall *>> Sequels;
  llvm::DenseSet<const JitCall *> Attempts, ReachedWithoutFailure;
  /// The failures that count for all paths: by their log's object, and by their
  /// image if they have no log.
  llvm::DenseMap<const Place *, Failures> Shared;
  llvm::DenseMap<const Term *, SmallVector<JitCall *>> SharedWithoutLog;
  llvm::DenseSet<std::pair<JitCall *, const Place *>> EverShared;
  /// Those of them that the end of a path may tell more about.
  Failures Unended;
  /// Failed calls whose log a function could get at that was not entered.
  llvm::SetVector<std::pair<JitCall *, const Gap *>> SkippedReaders;
  /// Failed calls after which a path ended with the log unread, and that log.
  llvm::DenseSet<std::pair<JitCall *, const Place *>> Unread;
};

} // namespace

std::unique_ptr<JitTracker> trackLogs() {
  return std::make_unique<LogTracker>();
}

} // namespace cudalint::jit
