// A function or an initialiser, prepared for the engine: its CFG, the
// order in which to visit the blocks, and what the tree does not show of its
// text.
#pragma once

#include "analysis/Pass.h"

#include "clang/Analysis/CFG.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace cudalint::symbolic {

struct Body {
  const clang::CFG *Graph = nullptr;
  /// By block ID. Outside loops, a block ranks after all that lead to it.
  std::vector<unsigned> Rank;
  llvm::DenseSet<std::pair<const clang::CFGBlock *, const clang::CFGBlock *>>
      BackEdges;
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

class BodyCache {
public:
  explicit BodyCache(const Pass &P) : P(P) {}

  /// Null where Clang cannot build a CFG.
  const Body *get(const clang::Decl *Owner, const clang::Stmt *Code);

private:
  const Pass &P;
  llvm::DenseMap<const clang::Stmt *, std::unique_ptr<Body>> Bodies;
};

} // namespace cudalint::symbolic
