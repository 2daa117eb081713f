// Runs a function on unknown arguments, along all its paths, and tells trackers
// what happens. It is bounded and forgets rather than guesses, so any value may
// be unknown.
//
// A run cuts costly loops short and skips costly helpers. What it loses there
// carries the Gap as its cause, and a tracker that meets such a value depends
// on the gap. Program::close() has the next run follow that code. So code costs
// little unless it matters, and a gap that stays open can be reported.
//
//   Engine.h    one run: its budget, its trackers, the functions that it enters
//   Tracker.h   what an analysis hears of, and decides
//   State.h     one path: memory, assumptions and the trackers' facts
//   Evaluate.h  expressions and objects on a path
//   library/    the C and C++ libraries, as one more tracker
#pragma once

#include "analysis/CrossReferences.h"
#include "analysis/symbolic/Tracker.h"

#include "clang/Analysis/CFG.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringSet.h"

namespace cudalint::symbolic {

/// A function or an initialiser, prepared for the engine: its CFG, the order in
/// which to visit the blocks, and what the tree does not show of its text.
struct Body {
  const clang::CFG *Graph = nullptr;
  /// By block ID. Outside loops, a block ranks after all that lead to it.
  std::vector<unsigned> Rank;
  /// By the rank of a loop's first block, that of its last. Else 0.
  std::vector<unsigned> LoopEnd;
  /// The number of its blocks and their elements.
  uint64_t Size = 0;
  /// The expressions that are whole statements.
  llvm::DenseSet<const clang::Stmt *> Statements;
  /// For code in a try block, the block that chooses the handler.
  llvm::DenseMap<const clang::Stmt *, const clang::CFGBlock *> Handlers;
  /// The loop or the switch that each `break` ends.
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> Broken;
  /// Names in the text that are not in the tree: in code that the parser lost,
  /// that `#if` left out, or that a macro dropped.
  llvm::StringSet<> UnseenNames;
  bool HasErrors = false;
  /// The most work that one call has taken so far.
  mutable uint64_t Cost = 0;
};

/// What the runs of one analysis share. It owns their places and terms.
struct Program {
  explicit Program(Pass &P)
      : P(P), References(P.analysis<CrossReferences>()), World(P.ast()) {}

  /// Of a function, or of \p Init. Null where Clang cannot build a CFG.
  const Body *bodyOf(const clang::Decl *Owner, const Expr *Init = nullptr);

  /// Has later runs follow what was skipped. Returns whether that is news.
  bool close(const Gap &Open);

  Pass &P;
  const CrossReferences &References;
  std::map<const clang::Stmt *, Body> Bodies;
  /// Of all those bodies.
  uint64_t Size = 0;
  /// The functions, loops and tables that are worth their cost.
  llvm::DenseSet<const void *> Needed;
  /// The blocks that any run has reached.
  llvm::DenseSet<const clang::CFGBlock *> Reached;
  Universe World;
};

/// The work that a run may do, in expressions evaluated on any path.
struct Budget {
  uint64_t Base = 0;
  /// More for each unit of Body::Size that it enters, up to the ceiling.
  uint64_t PerElement = 0;
  uint64_t Ceiling = UINT64_MAX;
  /// Whether all that a needed helper calls is needed too.
  bool IsThorough = false;
  /// Whether it saves from the start.
  bool IsHasty = false;
};

/// A function to enter, or else the gap that a limit leaves, or neither.
struct Callee {
  const FunctionDecl *Definition = nullptr;
  const Gap *Skipped = nullptr;
};

struct Frame {
  const Context *Where = nullptr;
  const Body *Code = nullptr;
  const Place *This = nullptr;
  /// Where a returned aggregate goes.
  const Place *Returned = nullptr;
  /// How many loops of unknown length the callers are in.
  unsigned LoopDepth = 0;
  /// Once so much is spent, helpers are skipped, and loops are cut short.
  uint64_t HelperDeadline = UINT64_MAX, LoopDeadline = UINT64_MAX;
  bool IsHelper = false;
  /// Whether it is a needed helper, or such a helper has led to it.
  bool IsInNeeded = false;
  /// Whether one of the callers is in a try block.
  bool IsCalledInTry = false;
};

using Blocks = ArrayRef<const clang::CFGBlock *>;

class Engine {
public:
  Engine(Program &Code, Budget Allowed);
  Engine(const Engine &) = delete;
  ~Engine() { Code.World.Mark = nullptr; }

  /// Comes before the first state is made.
  void add(Tracker &New);

  /// Runs \p Root with nothing known, and ends its paths. They begin at its
  /// entry, or else at \p Starts.
  void explore(const FunctionDecl *Root, Blocks Starts = {});
  /// Continues a path with a function whose arguments are unknown.
  Outcomes runRoot(const FunctionDecl *Root, const Place *This, State S,
                   Blocks Starts = {});
  /// The paths after each constructor of a class has built \p This.
  States construct(const clang::CXXRecordDecl *Class, const Place *This);
  Outcomes run(const Frame &Inner, State Start, Blocks Starts = {});

  /// Only a function with a body of the user's is entered. \p IsFinal says
  /// that no override can take its place.
  Callee calleeFor(const FunctionDecl *Function, const State &S,
                   bool IsFinal = false);
  Outcomes enter(const FunctionDecl *Definition, const CallSyntax &Call,
                 const Place *This, State S);
  bool isLibrary(const FunctionDecl *Function) const;
  const Frame &frame() const { return Current; }
  /// Whether a handler may catch what \p Node throws.
  bool isInTry(const clang::Stmt *Node) const {
    return Current.IsCalledInTry ||
           (Current.Code && Current.Code->Handlers.contains(Node));
  }

  void spend(uint64_t Work) { Spent += Work * ScansPerWork; }
  /// Pays for a look at so many values.
  void scan(uint64_t Values) { Spent += Values; }
  uint64_t spent() const { return Spent / ScansPerWork; }
  bool isExhausted() const { return spent() >= budget(); }
  bool isHalfSpent() const { return spent() >= budget() / 2; }
  /// Whether the run has cost so much that it saves where it can.
  bool isInHaste() const { return Allowed.IsHasty || spent() >= budget() / 8; }
  /// The work that a helper or a nest of loops gets, unless it is needed.
  uint64_t allowance() const;

  /// Every limit that leaves code unexplored is announced here.
  const Gap *leaveGap(Limit Kind, const ValueDecl *Skipped = nullptr,
                      const clang::Stmt *At = nullptr);
  /// Says that the run's results may be incomplete because of \p Open.
  void dependOn(const Gap *Open) { Gaps.insert(Open); }
  /// Skipping, unless the function is running already, and so has shown what it
  /// does.
  const Gap *skippedCode() const {
    return Skipping && Skipping->Reached != Limit::Recursion ? Skipping
                                                             : nullptr;
  }
  /// Notes that a path does not go to \p Block, as it knows \p Test. That
  /// is a gap if none goes there, and a path that was dropped might have.
  void bypass(const clang::CFGBlock *Block, const Expr *Test,
              const Term *Condition);
  /// The gaps that the results depend on.
  SmallVector<const Gap *> gaps() const;

  size_t blocksReached() const { return Reached.size(); }
  bool hasEntered(const Body *Each) const { return Entered.contains(Each); }
  /// Whether a body that has run has a name in its text that is not in its
  /// tree, and that \p Matches.
  bool hasUnseenName(llvm::function_ref<bool(StringRef)> Matches) const {
    return llvm::any_of(UnseenNames.keys(), Matches);
  }
  bool hasUnseenName(StringRef Name) const {
    return UnseenNames.contains(Name);
  }
  /// Whether the parser has lost code in a body with such a name.
  bool hasLostName(StringRef Name) const { return LostNames.contains(Name); }
  /// Whether such a name is that of a variable or member in \p E.
  bool hasUnseenUse(const Expr *E) const;
  /// Likewise, and the parser has lost code in one of them.
  bool mayHaveLostUse(const Expr *E) const;

  ArrayRef<Tracker *> trackers() const { return Trackers; }
  Marks separatingMarks() const { return Separating; }
  /// Calls a member of Tracker on every tracker.
  void notify(auto Hook, auto &&...Arguments) const {
    for (Tracker *Each : Trackers)
      (Each->*Hook)(Arguments...);
  }
  /// Likewise, until one returns true.
  bool ask(auto Hook, auto &&...Arguments) const {
    return llvm::any_of(
        Trackers, [&](Tracker *Each) { return (Each->*Hook)(Arguments...); });
  }

  Program &Code;
  /// The gap that the unseen code stands for which is at work now, or null.
  const Gap *Skipping = nullptr;
  /// Whether loops of unknown length may make any number of rounds, and unseen
  /// code in a try block may throw. That reaches more code, and knows less.
  bool IsWide = false;
  /// Whether the running code is one that the program runs at another time.
  bool IsOutOfTurn = false;
  /// The conditions on which paths differed where some were dropped.
  llvm::DenseSet<const Term *> Sampled;

private:
  friend struct BodyRun;
  static constexpr uint64_t ScansPerWork = 8;

  uint64_t budget() const {
    return std::min(Allowed.Base + Allowed.PerElement * Size, Allowed.Ceiling);
  }
  bool isNeeded(const FunctionDecl *Definition) const;
  void noteEntry(const Body &Inner);

  std::vector<Tracker *> Trackers;
  const Budget Allowed;
  Marks Separating = 0;
  uint64_t Spent = 0;
  Frame Current;
  /// The bodies that have run, with their blocks that have, by rank.
  std::map<const Body *, llvm::BitVector> Entered;
  llvm::DenseSet<const clang::CFGBlock *> Reached;
  /// Of the bodies that have run.
  uint64_t Size = 0;
  llvm::StringSet<> UnseenNames, LostNames;
  bool HasErrors = false;
  llvm::SetVector<const Gap *> Gaps;
  llvm::SetVector<std::pair<const clang::CFGBlock *, const Gap *>> Bypassed;
};

} // namespace cudalint::symbolic
