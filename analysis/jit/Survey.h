// One quick walk over the user's code that finds where JIT work happens, so
// that the engine runs only there, and not at all in most files.
#pragma once

#include "analysis/CrossReferences.h"
#include "analysis/Syntax.h"
#include "analysis/jit/EntryPoints.h"

namespace cudalint::jit {

class Survey {
public:
  explicit Survey(Pass &P);

  struct Root {
    const clang::FunctionDecl *Function;
    /// How many calls away the nearest JIT call is.
    unsigned Distance;
  };
  /// The functions that lead to a JIT call, callees before their callers.
  llvm::ArrayRef<Root> roots() const { return Roots; }

  /// Whether a function or its callees name an entry point or an option.
  bool isRelevant(const clang::FunctionDecl *Function) const {
    return Relevant.contains(Function->getCanonicalDecl());
  }

  /// Whether the file, or one function in it, leads to nvrtcCompileProgram.
  bool compiles() const { return !Compiling.empty(); }
  bool compiles(const clang::FunctionDecl *Function) const {
    return Compiling.contains(Function->getCanonicalDecl());
  }

  /// The entry point behind a call, as far as names and types show it.
  const EntryPoint *entryPointOf(const CallSyntax &Call) const;

private:
  void bind(const clang::Decl *Holder, const clang::Stmt *Source);
  void findBindings(const clang::Stmt *Node);

  const Pass &P;
  /// Pointers and functors that were given an entry point's address.
  llvm::DenseMap<const clang::Decl *, const EntryPoint *> Bound;
  std::vector<Root> Roots;
  FunctionSet Relevant, Compiling;
};

} // namespace cudalint::jit
