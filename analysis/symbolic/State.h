// What is known on one path: the contents of memory, the outcomes of the
// branches taken, and the trackers' own facts.
#pragma once

#include "analysis/symbolic/SharedMap.h"
#include "analysis/symbolic/Value.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

#include <memory>

namespace cudalint::symbolic {

class Engine;
struct Frame;
struct State;

/// What trackers know about a path or a call: at most one object of each type,
/// so that the owner need not know the types. Copies share the objects until
/// one of them is edited.
class FactMap {
public:
  /// A default object if there is none. It lasts until the next edit().
  template <class Fact> const Fact &get() const {
    for (const auto &[Type, Known] : Facts)
      if (Type == &Key<Fact>)
        return *static_cast<const Fact *>(Known.get());
    static const Fact Default{};
    return Default;
  }

  template <class Fact> Fact &edit() {
    std::shared_ptr<void> *Own = nullptr;
    for (auto &[Type, Known] : Facts)
      if (Type == &Key<Fact>)
        Own = &Known;
    if (!Own)
      Own = &Facts.emplace_back(&Key<Fact>, std::make_shared<Fact>()).second;
    else if (Own->use_count() > 1)
      *Own = std::make_shared<Fact>(get<Fact>());
    return *static_cast<Fact *>(Own->get());
  }

private:
  template <class Fact> static inline char Key;

  llvm::SmallVector<std::pair<const char *, std::shared_ptr<void>>, 2> Facts;
};

struct LoopProgress {
  /// Null for a loop that jumps make.
  const clang::Stmt *Written = nullptr;
  unsigned Cost = 0;
  unsigned ForksBefore = 0;
  /// Set once the loop has run too long, to see what a further round changes.
  std::shared_ptr<const State> Earlier;
  /// The rounds begun since that was forgotten.
  unsigned WidenedRounds = 0;
};

/// The rounds of a loop that were made while its condition was unknown.
struct GuessedRounds {
  unsigned Count = 0;
  /// The rank of the block after the loop.
  unsigned End = 0;
  /// The state before the last round, if the later ones may matter.
  std::shared_ptr<const State> Earlier;
  /// In a round that stands for all later ones: Engine::blocksReached() before.
  std::optional<size_t> ReachedBefore;
};

/// The part of a state that belongs to the running function.
struct Activation {
  /// The values of the current statement's expressions.
  llvm::DenseMap<const Expr *, Value> Values;
  /// The way that each of the current statement's conditions went.
  llvm::SmallDenseMap<const Expr *, bool, 2> Decisions;
  /// By the rank of the loop's first block.
  llvm::SmallDenseMap<unsigned, LoopProgress, 2> Loops;
  llvm::SmallDenseMap<const clang::Stmt *, GuessedRounds, 2> Guesses;
  /// The objects whose end runs a destructor of the user's.
  llvm::SmallSetVector<const Place *, 2> ToDestroy;
};

using PlaceSet = llvm::SmallSetVector<const Place *, 8>;

/// The places that have a value of their own, with what can be told of them
/// without a look at each.
class Memory : public SharedMap<Place, Value> {
public:
  explicit Memory(Marks Separating) : Separating(Separating) {}

  void set(const Place *Where, const Value &V);
  void erase(const Place *Where);

  /// Equal for contents that differ in unknown values alone. Unless
  /// \p IsDetailed, they may differ in all values that are not pinned or
  /// marked.
  size_t signature(bool IsDetailed) const { return Sums[IsDetailed]; }
  /// What one value adds to that.
  size_t signature(const void *Where, const Value &V, bool IsDetailed) const;

  /// The pointers that are neither pinned nor marked.
  const SharedMap<Place, Value> &plainPointers() const { return Plain; }
  /// The values that may be pointers, in globals and in the memory of others.
  const SharedMap<Place, Value> &outside() const { return Outside; }

private:
  void count(const Place *Where, const Value &V, size_t Sign);

  Marks Separating;
  size_t Sums[2] = {};
  SharedMap<Place, Value> Plain, Outside;
};

struct State : FactMap {
  explicit State(Engine &Run);

  clang::ASTContext &ast() const { return World->AST; }
  Value unknown(const Expr *At = {}) const { return World->unknown(At); }
  Value symbol(Term New) const { return World->symbol(std::move(New)); }
  const Term *termOf(const Value &V) const { return World->termOf(V); }
  const Place *pointee(const Value &V) const { return World->pointee(V); }
  const Frame &frame() const;
  /// How many loops of unknown length the path is in.
  unsigned loopDepth() const;

  /// The value of an aggregate stands for the parts that have none of their
  /// own: unset, zero, or a term such as the text of a string.
  Value load(const Place *From) const;
  const Term *termIn(const Place *From) const { return termOf(load(From)); }
  void store(const Place *To, const Value &V);
  /// Replaces the elements of a buffer, and keeps its length.
  void fill(const Place *Buffer, const Value &V);
  void copy(const Place *From, const Place *To);
  /// Copies an object, and takes the pointers into it along.
  void move(const Place *From, const Place *To);
  void dropLocalsOf(const Context *Owner);
  Value lengthOf(const Place *Buffer) const;
  void setLength(const Place *Buffer, const Value &Length) {
    store(Buffer->part(Place::Length), Length);
  }
  /// The elements of a buffer that have a value of their own.
  SmallVector<const Place *> storedElements(const Place *Buffer) const;
  /// Those after \p First, and \p First itself, which stands for the others.
  SmallVector<const Place *> elementsFrom(const Place *First) const;
  /// Adds the buffers and objects that can be reached from \p V.
  void collectReachable(const Value &V, PlaceSet &Reached) const;

  std::optional<bool> truthOf(const Value &V) const;
  void assume(const Value &V, bool Truth);

  /// Keeps only what also holds in \p Other. The rest is lost to \p Cause.
  void join(const State &Other, const Gap *Cause = nullptr);

  void endStatement() {
    Running.Values.clear();
    Running.Decisions.clear();
  }

  Engine *Run;
  Universe *World;
  Memory Cells;
  SharedMap<Term, bool> Truths;
  SharedMap<Term, int64_t> Equalities;
  Activation Running;
  /// What the function returns.
  Value Result;
  /// The statement by which the path last left a function.
  const clang::Stmt *LeftBy = nullptr;
  /// How many branches were taken without knowing their condition.
  unsigned Forks = 0;
  /// What trackers have seen on this path, or on any that was merged into it.
  Marks Marked = 0;
};

using States = std::vector<State>;

/// The paths that leave a piece of code.
struct Outcomes {
  States Normal;
  States Thrown;

  void append(Outcomes More);
};

/// Merges the states that agree on everything that matters to a tracker, so
/// that unrelated branches do not multiply the paths.
void mergeStates(States &All);

/// Whether a value is one that a tracker follows, or points to one.
bool isTracked(const Value &V, const State &S);

/// Where there are too many paths, drops those that show nothing of their own.
void thinOut(States &All);

/// More paths than this are thinned out.
constexpr size_t MaxPaths = 48;

} // namespace cudalint::symbolic
