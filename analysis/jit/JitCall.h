// The calls of JIT entry points, and how trackers hear of them. What a tracker
// finds out is attached to the call, or to one of its invocations, under a type
// that the tracker's header declares.
#pragma once

#include "analysis/jit/EntryPoints.h"
#include "analysis/symbolic/Evaluate.h"

namespace cudalint::jit {

using namespace symbolic;

class Survey;

/// What is known of a call's arguments on one path.
using Invocation = FactMap;

/// A call that loads, links or compiles, reached through one chain of callers.
struct JitCall : FactMap {
  /// One kind of fact from every invocation.
  template <class Fact> auto each() const {
    return llvm::map_range(Invocations, std::mem_fn(&Invocation::get<Fact>));
  }

  const EntryPoint *Entry = nullptr;
  const Expr *Call = nullptr;
  const Context *Where = nullptr;
  /// The entry point's own arguments, without those of a wrapper.
  SmallVector<const Expr *, 8> Arguments;
  /// The call, or that of the wrapper which only passes the options on.
  clang::SourceLocation Loc;
  std::vector<Invocation> Invocations;
  /// The call that created the link to which this one belongs.
  const JitCall *Link = nullptr;
  /// Whether the callers and the failure paths were followed as far as they
  /// are visible. If not, only what single invocations show can be relied on.
  bool IsConclusive = false;
  /// Whether the root ran right after a constructor or another function that
  /// prepares for it, or a lambda as it was handed over. In the program, others
  /// may run in between.
  bool FollowsSetup = false;
};

using JitCalls = llvm::iterator_range<std::deque<JitCall>::iterator>;

/// A call of any entry point, as one path makes it.
struct EntryCall {
  const EntryPoint &Entry;
  const Expr *Whole;
  Exprs Arguments;
  /// Null unless the entry point is recorded.
  JitCall *Record = nullptr;
  /// What the earlier trackers have found.
  Invocation Seen;
  /// The link, program or library that it creates or uses, and its creator.
  const Place *Handle = nullptr;
  JitCall *Creator = nullptr;
  /// Set by a tracker that wants a second path, on which the call fails.
  bool MayFail = false;
};

/// Something unknown that a call writes.
inline Value outputOf(const Expr *Call, const State &S, Marks Marked = 0) {
  return S.symbol({.Kind = Term::Output, .Origin = Call, .Marked = Marked});
}

class JitTracker : public Tracker {
public:
  virtual void onEntryPoint(EntryCall &, State &) {}
  /// Follows onEntryPoint(), on the path where the call fails.
  virtual void onFailure(const EntryCall &, State &) {}
  /// Whether a function has left something behind that a later one may use.
  virtual bool isSetUp(const State &) { return false; }
  /// The run is over, and these are the calls that it has met.
  virtual void conclude(Engine &, const JitCalls &) {}
  /// Replaces conclude() after a run whose calls are JitCall::FollowsSetup.
  virtual void concludeAfterSetup(Engine &, const JitCalls &) {}
};

/// Each may use what those before it have found.
using JitTrackers = std::vector<std::unique_ptr<JitTracker>>;

/// The tracker that adds to \p Calls, and tells \p Listeners of each EntryCall.
std::unique_ptr<JitTracker> recordCalls(const Survey &Overview,
                                        const JitTrackers &Listeners,
                                        std::deque<JitCall> &Calls);

} // namespace cudalint::jit
