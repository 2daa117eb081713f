// Follows the log of a failed step to the end of the path. Any doubt counts as
// a read: the log is lost only if no path could have shown it.
#include "analysis/jit/Interpreter.h"

using namespace clang;

namespace cudalint::jit {

static bool isHandle(const Failure &Pending) {
  return Pending.Failed->Entry->From != Library::Driver;
}

void Interpreter::noteRead(const Place *Read, State &S) {
  for (const Failure &Pending : S.Failures)
    if (Pending.Log && !isHandle(Pending) &&
        (Read->isWithin(Pending.Log) || Pending.Log->isWithin(Read)))
      Pending.Failed->MayReadLog = true;
}

static bool overlaps(const PlaceSet &Reached, const Place *Log) {
  return llvm::any_of(Reached, [&](const Place *Object) {
    return Log->isWithin(Object) || Object->isWithin(Log);
  });
}

void Interpreter::noteReachable(const Value &V, State &S, bool IncludeHandles) {
  if (S.Failures.empty())
    return;
  PlaceSet Reached;
  S.collectReachable(V, Reached);
  for (const Failure &Pending : S.Failures)
    if (Pending.Log && (IncludeHandles || !isHandle(Pending)) &&
        overlaps(Reached, Pending.Log))
      Pending.Failed->MayReadLog = true;
}

/// Whether a place is in a variable that another function may use.
static bool isInVisibleGlobal(const Place *Part, const Survey &Overview) {
  const auto *Global = dyn_cast_or_null<VarDecl>(Part->root()->Decl);
  return Global && Global->hasGlobalStorage() && !Global->isStaticLocal() &&
         (Global->isExternallyVisible() || Overview.countUsers(Global) > 1);
}

/// A function that is not entered can still read global variables.
void Interpreter::noteUnseenCall(const FunctionDecl *Function, State &S) {
  if (S.Failures.empty())
    return;
  for (const Failure &Pending : S.Failures)
    if (Pending.Log && (isInVisibleGlobal(Pending.Log, Overview) ||
                        (Function && Overview.matters(Function))))
      Pending.Failed->MayReadLog = true;
  llvm::SmallVector<Value> Published;
  for (const auto &[Where, V] : S.Cells)
    if (V.Target && isInVisibleGlobal(Where, Overview))
      Published.push_back(V);
  for (const Value &V : Published)
    noteReachable(V, S);
}

void Interpreter::noteAttempt(Step &Later, const Arrival &Seen, State &S) {
  if (S.Failures.empty())
    ReachedWithoutFailure.insert(&Later);
  if (Seen.ErrorLog == LogRequest::Absent)
    return;
  for (const Failure &Pending : S.Failures) {
    if (Pending.Log)
      continue;
    if (Pending.Image && Pending.Image == Seen.Image)
      Pending.Failed->IsRetriedWithLog = true;
    Sequels.insert({Pending.Failed, &Later});
  }
}

/// Whether the caller of the root function, or later code, can get at a log.
bool Interpreter::outlivesRoot(const Place *Log, const State &S) const {
  auto IsOutside = [&](const Place *Part) {
    return Part->root()->Kind == Place::Foreign ||
           isInVisibleGlobal(Part, Overview);
  };
  if (IsOutside(Log))
    return true;
  if (Log->root()->Owner)
    return false;
  PlaceSet Reached;
  S.collectReachable(S.Result, Reached);
  for (const auto &[Where, V] : S.Cells)
    if (IsOutside(Where))
      S.collectReachable(V, Reached);
  return overlaps(Reached, Log);
}

void Interpreter::endPath(State &S, bool ProgramEnds) {
  for (const Failure &Pending : S.Failures) {
    if (!Pending.Log)
      continue;
    Step &Failed = *Pending.Failed;
    if (!ProgramEnds && !Pending.IsLogDestroyed &&
        outlivesRoot(Pending.Log, S)) {
      Failed.MayReadLog = true;
      continue;
    }
    Unread.insert({&Failed, Pending.Log});
    if (Failed.UnreadAt.isValid())
      continue;
    const Context *Root = Failed.Where->root();
    Failed.UnreadAt = S.LeftBy         ? S.LeftBy->getBeginLoc()
                      : Root->Function ? Root->Function->getEndLoc()
                                       : Failed.Loc;
  }
}

/// Whether code that is not in the tree names a variable of \p E.
bool Interpreter::isUnseen(const Expr *E) const {
  bool Found = false;
  forEachNode(E, [&](const Stmt *Node) {
    const ValueDecl *Named = isa<DeclRefExpr, MemberExpr>(Node)
                                 ? namedDecl(cast<Expr>(Node))
                                 : nullptr;
    if (isa_and_nonnull<VarDecl, FieldDecl>(Named))
      for (const Body *Code : Entered)
        Found |= Code->UnseenNames.contains(nameOf(Named));
  });
  return Found;
}

void Interpreter::concludeSteps() {
  for (auto [Failed, Later] : Sequels)
    Failed->IsRetriedWithLog |= !ReachedWithoutFailure.contains(Later);

  bool HasErrors = false, MayRequestLog = false, MayFetchLog = false;
  for (const Body *Code : Entered) {
    HasErrors |= Code->HasErrors;
    for (StringRef Name : Code->UnseenNames.keys()) {
      const EntryPoint *Entry = entryPointNamed(Name);
      MayFetchLog |= Entry && Entry->Does == Role::GetErrorLog;
      MayRequestLog |= keyNamed(Name) == ErrorLogBufferKey;
    }
  }
  for (auto [Failed, Log] : Unread) {
    const EntryPoint &Entry = *Failed->Entry;
    if (Entry.From != Library::Driver) {
      Failed->MayReadLog |=
          MayFetchLog ||
          (HasErrors && isUnseen(Failed->Arguments[Entry.Handle]));
      continue;
    }
    for (const Place *Part = Log; Part; Part = Part->Parent)
      for (const Body *Code : Entered)
        Failed->MayReadLog |= Code->UnseenNames.contains(nameOf(Part->Decl));
    for (const Arrival &Seen : (Failed->Link ? Failed->Link : Failed)->Arrivals)
      for (const Slot &Pair : Seen.Slots)
        if (Pair.Key.asNumber() == ErrorLogBufferKey)
          Failed->MayReadLog |= isUnseen(Pair.Item.Source);
  }
  for (const auto &Known : Met) {
    Step &Each = *Known.second;
    Each.IsConclusive = Spent < Budget;
    const EntryPoint &Entry = *Each.Entry;
    Each.MayHaveLostImage =
        HasErrors && Entry.Image >= 0 && isUnseen(Each.Arguments[Entry.Image]);
    if (Entry.Values < 0)
      continue;
    bool MayHaveLostKeys = HasErrors && (isUnseen(Each.Arguments[Entry.Keys]) ||
                                         isUnseen(Each.Arguments[Entry.Count]));
    Each.MayHaveLostOptions =
        MayHaveLostKeys ||
        (HasErrors && isUnseen(Each.Arguments[Entry.Values]));
    if (!MayRequestLog && !MayHaveLostKeys)
      continue;
    for (Arrival &Seen : Each.Arrivals)
      if (Seen.ErrorLog == LogRequest::Absent && Seen.Keys.asNumber() != 0)
        Seen.ErrorLog = LogRequest::Unknown;
  }
}

} // namespace cudalint::jit
