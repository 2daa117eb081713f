// What all runs of one pass share.
#pragma once

#include "analysis/Pass.h"
#include "analysis/kernel/run/Trace.h"
#include "analysis/kernel/terms/Solver.h"

#include <set>

namespace cudalint::kernel {

/// What some code may do, with all that it calls.
struct Traits {
  bool Synchronizes = false, UsesWarp = false, UsesShared = false;
  bool Launches = false, Calls = false;
  /// Whether it calls CUDA, Thrust or CUB, or a function that takes a stream.
  bool UsesRuntime = false;
  /// OnThreadX, OnBlockX and their kin, for the axes that it reads.
  unsigned Axes = 0;

  Traits &operator|=(const Traits &Other);
  bool involvesThreads() const {
    return Synchronizes || UsesWarp || UsesShared || Axes;
  }
};

class Program {
public:
  explicit Program(Pass &P) : P(P), AST(P.ast()) {}

  const Traits &traitsOf(const clang::Stmt *Code);
  const Traits &traitsOf(const clang::FunctionDecl *Function);

  /// A number for a declaration or a node, the same on every machine.
  int64_t idOf(const void *Node) {
    return Ids.try_emplace(Node, FirstId + Ids.size()).first->second;
  }
  /// The buffer that the pointer \p Identity leads to.
  Object *bufferAt(const Term *Identity);
  /// A variable outside local memory, or a function.
  Object *objectOf(const clang::ValueDecl *Declaration);
  const CallChain *chain(const CallChain &Link) {
    return &*Chains.insert(Link).first;
  }

  /// In bytes. What depends on a template's parameters is guessed.
  int64_t sizeOf(clang::QualType Type) const;
  IntType intTypeOf(clang::QualType Type) const;
  /// The value of an expression that Clang can fold to an integer, or null.
  const Term *folded(const clang::Expr *E);
  bool isLibrary(const clang::FunctionDecl *Function) const {
    return Function->getBuiltinID() || !P.isUserCode(Function->getLocation());
  }
  bool hasErrors(const clang::FunctionDecl *Function);
  /// The last place on the way to \p At that is in the user's code, and not in
  /// an operator's body.
  Spot userSpot(Spot At) const;

  Pass &P;
  clang::ASTContext &AST;
  TermPool Terms;
  Solver Z3;

private:
  /// Smaller numbers name operators.
  static constexpr int64_t FirstId = 256;

  std::map<const void *, Traits> KnownTraits;
  llvm::DenseMap<const void *, int64_t> Ids;
  llvm::DenseMap<const clang::Expr *, const Term *> Folded;
  llvm::DenseMap<const clang::FunctionDecl *, bool> Broken;
  std::map<const void *, Object> Objects;
  std::set<CallChain> Chains;
};

/// The one function that a call in a template can mean, or null.
const clang::FunctionDecl *onlyCandidate(const clang::Expr *Callee);

/// The name of the outermost class around a member, or empty.
llvm::StringRef ownerName(const clang::Decl *Member);

bool isShared(const clang::ValueDecl *Variable);

/// cudaStream_t, or PyTorch's class for it.
bool isStream(clang::QualType Type);

} // namespace cudalint::kernel
