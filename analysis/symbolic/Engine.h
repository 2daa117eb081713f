// Runs a function on unknown arguments, along all its paths, and tells trackers
// what happens. It is bounded and forgets rather than guesses, so any value may
// be unknown.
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
#include "llvm/ADT/StringSet.h"

namespace cudalint::symbolic {

/// A function or an initialiser, prepared for the engine: its CFG, the order in
/// which to visit the blocks, and what the tree does not show of its text.
struct Body {
  const clang::CFG *Graph = nullptr;
  /// By block ID. Outside loops, a block ranks after all that lead to it.
  std::vector<unsigned> Rank;
  /// The expressions that are whole statements.
  llvm::DenseSet<const clang::Stmt *> Statements;
  /// For code in a try block, the block that chooses the handler.
  llvm::DenseMap<const clang::Stmt *, const clang::CFGBlock *> Handlers;
  /// Names in the text that are not in the tree: in code that the parser lost,
  /// that `#if` left out, or that a macro dropped.
  llvm::StringSet<> UnseenNames;
  bool HasErrors = false;
  /// The most work that one call has taken so far.
  mutable unsigned Cost = 0;
};

/// What the runs of one analysis share. It owns their places and terms.
struct Program {
  explicit Program(Pass &P)
      : P(P), References(P.analysis<CrossReferences>()), World(P.ast()) {}

  /// Of a function, or of \p Init. Null where Clang cannot build a CFG.
  const Body *bodyOf(const clang::Decl *Owner, const Expr *Init = nullptr);

  Pass &P;
  const CrossReferences &References;
  std::map<const clang::Stmt *, Body> Bodies;
  Universe World;
};

struct Frame {
  const Context *Where = nullptr;
  const Body *Code = nullptr;
  const Place *This = nullptr;
  /// Where a returned aggregate goes.
  const Place *Returned = nullptr;
  /// How many of the enclosing calls are of functions that are not relevant.
  unsigned HelperDepth = 0;
  /// How many loops of unknown length the callers are in.
  unsigned LoopDepth = 0;
};

class Engine {
public:
  /// \p Budget limits the work, in expressions evaluated on any path.
  Engine(Program &Code, unsigned Budget);
  Engine(const Engine &) = delete;
  ~Engine() { Code.World.Mark = nullptr; }

  void add(Tracker &New);

  /// Runs \p Root with nothing known, and ends its paths.
  void explore(const FunctionDecl *Root);
  /// Continues a path with a function whose arguments are unknown.
  Outcomes runRoot(const FunctionDecl *Root, const Place *This, State S);
  /// The paths after each constructor of a class has built \p This.
  States construct(const clang::CXXRecordDecl *Class, const Place *This);
  Outcomes run(const Frame &Callee, State Start);

  /// Null if the function has no body of the user's, or a limit forbids it.
  const FunctionDecl *definitionToEnter(const FunctionDecl *Function);
  Outcomes enter(const FunctionDecl *Definition, const CallSyntax &Call,
                 const Place *This, State S);
  bool isLibrary(const FunctionDecl *Function) const;
  const Frame &frame() const { return Current; }

  void spend(unsigned Work) { Spent += Work; }
  unsigned spent() const { return Spent; }
  bool isExhausted() const { return Spent >= Budget; }
  /// Every limit that leaves code unexplored is announced here.
  void reachLimit(Limit Reached, const FunctionDecl *Skipped) {
    notify(&Tracker::onLimit, Reached, Skipped);
  }

  /// The bodies that have run.
  const llvm::DenseSet<const Body *> &entered() const { return Entered; }
  /// Whether any of them has a name in its text that is not in its tree, and
  /// that \p Matches.
  bool hasUnseenName(llvm::function_ref<bool(StringRef)> Matches) const;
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

private:
  std::vector<Tracker *> Trackers;
  const unsigned Budget;
  Marks Separating = 0;
  unsigned Spent = 0;
  Frame Current;
  llvm::DenseSet<const Body *> Entered;
};

} // namespace cudalint::symbolic
