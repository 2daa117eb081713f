// How an analysis takes part in a run of the engine. A tracker keeps what it
// knows about a path in the State, under types of its own, and what holds for
// the whole run in itself. Trackers are called in the order in which the engine
// was given them, and the first that answers a question settles it.
#pragma once

#include "analysis/Syntax.h"
#include "analysis/symbolic/State.h"

#include "llvm/ADT/DenseSet.h"

namespace cudalint::symbolic {

/// A call that is not entered, or an expression that the parser lost.
struct UnseenCall {
  enum Owners {
    User,     ///< May read and change all that it can reach.
    Standard, ///< Keeps to its operands.
    Trusted,  ///< Only fills its outputs, and keeps no pointer.
  };

  const CallSyntax &Syntax;
  StringRef Name;
  Owners Owner = User;
  /// What the call returns, and leaves in all that it changes.
  Term Result;
};

enum class PathEnd { Returns, Throws, EndsProgram };

class Tracker {
public:
  virtual ~Tracker() = default;

  // Values

  /// Adds the marks that follow from a term's kind and operands.
  virtual void mark(Term &) const {}
  /// An expression gets its value, which may be marked or pinned.
  virtual void onBind(const Expr *, Value &, State &) {}
  /// Likewise for a scalar of the given type that is about to be stored.
  virtual void onAssign(const Place *, Value &, QualType, State &) {}
  /// The arguments of a call, or the items of a struct, have been evaluated.
  virtual void onOperands(Exprs, State &) {}
  /// Comparisons arrive as `==` or `<`.
  virtual void onOperation(clang::BinaryOperatorKind, const Value &,
                           const Value &) {}
  /// A number becomes an index or a float, where the engine loses sight of it.
  virtual void onUnfollowed(const Value &) {}
  /// A branch takes a condition, stripped of negations, to be true or false.
  virtual void onAssume(const Term *, bool, State &) {}
  /// Whether it has supplied the value of a name that is not declared.
  virtual bool evalUndeclared(const Expr *, StringRef, Value &) {
    return false;
  }
  /// Whether a global of this type that nothing assigns to holds its first
  /// value.
  virtual bool isFixed(QualType) const { return false; }

  // Calls

  /// Whether a function is to be entered, whatever that costs.
  virtual bool isRelevant(const FunctionDecl *) const { return false; }
  /// Whether entering a function from this call would show nothing new.
  virtual bool isRedundant(const CallSyntax &, State &) { return false; }
  /// Whether it has done a call's work and bound its value. The path goes on,
  /// and so do those that it adds to the outcomes.
  virtual bool evalCall(const CallSyntax &, State &, Outcomes &) {
    return false;
  }
  virtual bool evalConstruct(const clang::CXXConstructExpr *, State &) {
    return false;
  }
  /// Whether a callee is UnseenCall::Trusted.
  virtual bool trusts(const UnseenCall &, const State &) const { return false; }
  /// Comes before the call's effects.
  virtual void onUnseenCall(UnseenCall &, State &) {}

  // Memory

  virtual void onRead(const Place *, State &) {}
  /// Unseen code, perhaps the user's, gets hold of a value and all behind it.
  virtual void onEscape(const Value &, bool /*ToUserCode*/, State &) {}
  /// Unseen code changes these objects.
  virtual void onOverwrite(const PlaceSet &, State &) {}
  virtual void onFree(const Value &, const Expr *, State &) {}
  /// An object moves. The function updates a place that the tracker keeps.
  virtual void onMove(llvm::function_ref<void(const Place *&)>, State &) {}
  /// Whether an object is the tracker's model of what lies behind a handle,
  /// which libraries leave alone.
  virtual bool owns(const Place *) const { return false; }

  // Paths

  /// Whether a path is dealing with a failure. Only there do destructors run,
  /// and does unseen code throw when it is given a status that is not zero.
  virtual bool isFailing(const State &) const { return false; }
  /// Paths are not merged if they, or their terms, differ in these marks.
  virtual Marks separatingMarks() const { return 0; }
  /// Drops the facts that no longer need to keep so many paths apart.
  virtual void beforeMerge(State &, size_t /*Paths*/) {}
  /// Equal for paths that may be merged.
  virtual size_t signature(const State &) const { return 0; }
  /// Takes in the facts of a second path. By default those of the first stand.
  virtual void join(State &, const State &) {}
  /// Adds measures of a path's tracked values, always as many. Where paths are
  /// dropped, those with the least and the most of each are kept.
  virtual void measure(ArrayRef<Value>, SmallVector<int64_t> &) const {}
  virtual void onPathEnd(const State &, PathEnd) {}
  /// Code is skipped. Engine::dependOn() says that this matters.
  virtual void onGap(const Gap &) {}
};

} // namespace cudalint::symbolic
