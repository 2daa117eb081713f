// One quick walk over the user's code that finds where JIT work happens, so
// that the interpreter runs only there, and not at all in most files.
#pragma once

#include "checks/Pass.h"
#include "checks/analysis/jit/EntryPoints.h"
#include "checks/analysis/jit/Syntax.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::jit {

class Survey {
public:
  explicit Survey(const Pass &P);

  /// The functions that are this many calls away from the nearest JIT step.
  std::vector<const clang::FunctionDecl *>
  functionsAtDistance(unsigned Calls) const;

  /// Whether a function or its callees name an entry point or an option.
  bool matters(const clang::FunctionDecl *Function) const {
    return Mattering.contains(Function->getCanonicalDecl());
  }

  /// The entry point behind a call, as far as names and types show it.
  const EntryPoint *entryPointOf(const CallSyntax &Call) const;

  /// Whether a function other than \p Here assigns to a global variable.
  bool isWrittenElsewhere(const clang::VarDecl *Global,
                          const clang::FunctionDecl *Here) const;

  /// How many functions name a global variable.
  unsigned countUsers(const clang::VarDecl *Global) const;

private:
  using Functions = llvm::SmallVector<const clang::Decl *, 2>;

  const EntryPoint *entryPointMentioned(const clang::Stmt *Node) const;
  void bind(const clang::Decl *Holder, const clang::Stmt *Source);
  void findBindings(const clang::Stmt *Node);
  void index(const clang::FunctionDecl *Function);
  void spreadToCallers();

  const Pass &P;
  /// Pointers and functors that were given an entry point's address.
  llvm::DenseMap<const clang::Decl *, const EntryPoint *> Bound;
  llvm::DenseMap<const clang::Decl *, Functions> Callers, Writers, Users;
  /// The number of calls between a function and the nearest JIT step.
  llvm::DenseMap<const clang::Decl *, unsigned> Distance;
  llvm::DenseSet<const clang::Decl *> Mattering;
};

} // namespace cudalint::jit
