// What is known on one path: the contents of memory, the outcomes of the
// branches taken, and the trackers' own facts.
#pragma once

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
  unsigned Cost = 0;
  unsigned ForksBefore = 0;
  /// Set once the loop has run too long, to see what a further round changes.
  std::shared_ptr<const State> Earlier;
  bool IsWidened = false;
};

/// The part of a state that belongs to the running function.
struct Activation {
  /// The values of the current statement's expressions.
  llvm::DenseMap<const Expr *, Value> Values;
  /// The way that each of the current statement's conditions went.
  llvm::SmallDenseMap<const Expr *, bool, 2> Decisions;
  /// By the loop's first block.
  llvm::SmallDenseMap<unsigned, LoopProgress, 2> Loops;
  /// The rounds made while the loop's condition was unknown.
  llvm::SmallDenseMap<const clang::Stmt *, unsigned, 2> Guesses;
  /// The objects whose end runs a destructor of the user's.
  llvm::SmallSetVector<const Place *, 2> ToDestroy;
};

using PlaceSet = llvm::SmallSetVector<const Place *, 8>;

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

  /// Keeps only what also holds in \p Other.
  void join(const State &Other);

  void endStatement() {
    Running.Values.clear();
    Running.Decisions.clear();
  }

  Engine *Run;
  Universe *World;
  llvm::DenseMap<const Place *, Value> Cells;
  llvm::DenseMap<const Term *, bool> Truths;
  llvm::DenseMap<const Term *, int64_t> Equalities;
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

} // namespace cudalint::symbolic
