// What is known on one path: the contents of memory, the outcomes of the
// branches taken, and the JIT steps that have failed.
#pragma once

#include "analysis/jit/Value.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

#include <memory>

namespace cudalint::jit {

struct OptionInfo;
struct Step;
struct State;

/// A JIT step that failed on this path, and whose log has not been read.
struct Failure {
  Step *Failed = nullptr;
  /// The log buffer, or the handle that holds the log. Null if there is none.
  const Place *Log = nullptr;

  const Term *Image = nullptr;
  bool IsLogDestroyed = false;
};

/// Memory that the driver keeps writing to while a link lives.
struct Loan {
  Step *Link = nullptr;
  const Place *Handle = nullptr;
  const Place *Memory = nullptr;
  /// The option whose buffer it is. Null for the values array.
  const OptionInfo *Option = nullptr;
  const clang::Expr *FreedBy = nullptr;

  bool operator==(const Loan &) const = default;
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
  llvm::DenseMap<const clang::Expr *, Value> Values;
  /// The way that each of the current statement's conditions went.
  llvm::SmallDenseMap<const clang::Expr *, bool, 2> Decisions;
  /// By the loop's first block.
  llvm::SmallDenseMap<unsigned, LoopProgress, 2> Loops;
  /// The rounds made while the loop's condition was unknown.
  llvm::SmallDenseMap<const clang::Stmt *, unsigned, 2> Guesses;
  /// The objects whose end runs a destructor of the user's.
  llvm::SmallVector<const Place *, 2> Guards;
};

using PlaceSet = llvm::SmallSetVector<const Place *, 8>;

struct State {
  explicit State(Universe &World) : World(&World) {}

  /// The value of an aggregate stands for the parts that have none of their
  /// own: unset, zero, or a term such as the text of a string.
  Value load(const Place *From) const;
  void store(const Place *To, const Value &V);
  /// Replaces the elements of a buffer, and keeps its length.
  void fill(const Place *Buffer, const Value &V);
  void copy(const Place *From, const Place *To);
  /// Copies an object, and takes the pointers into it along.
  void move(const Place *From, const Place *To);
  void dropLocalsOf(const Context *Owner);
  Value lengthOf(const Place *Buffer) const;
  void setLength(const Place *Buffer, const Value &Length);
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

  Universe *World;
  llvm::DenseMap<const Place *, Value> Cells;
  llvm::DenseMap<const Term *, bool> Truths;
  llvm::DenseMap<const Term *, int64_t> Equalities;
  llvm::SmallVector<Failure, 1> Failures;
  llvm::SmallVector<Loan, 0> Loans;
  /// The last compilation by NVRTC, if it named an architecture and failed.
  Step *FailedCompile = nullptr;
  Activation Running;
  /// What the function returns.
  Value Result;
  /// The statement by which the path last left a function.
  const clang::Stmt *LeftBy = nullptr;
  /// How many branches were taken without knowing their condition.
  unsigned Forks = 0;
  /// Whether the path has tested a name or a text for the kind of an image.
  bool SortsImages = false;
  /// Whether a branch has put a ceiling on the device's capability.
  bool IsCapabilityBounded = false;

private:
  void eraseParts(const Place *Whole);
  const Place *samePart(const Place *Part, const Place *From,
                        const Place *To) const;
};

using States = std::vector<State>;

/// Merges the states that agree on everything that matters to a JIT call, so
/// that unrelated branches do not multiply the paths.
void mergeStates(States &All);

} // namespace cudalint::jit
