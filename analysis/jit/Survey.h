// One quick walk over the user's code that finds where JIT work happens, so
// that the interpreter runs only there, and not at all in most files.
#pragma once

#include "analysis/Pass.h"
#include "analysis/jit/EntryPoints.h"
#include "analysis/jit/Syntax.h"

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

  /// Whether the file calls nvrtcCompileProgram.
  bool compiles() const { return !Compilers.empty(); }

  /// The functions that ask for a device's capability, and may leave it in a
  /// member or a global variable for \p Root to compile with.
  std::vector<const clang::FunctionDecl *>
  capabilityKeepersFor(const clang::FunctionDecl *Root) const;

  /// The functions that assign to a member or a global variable, or compare it.
  llvm::SmallVector<const clang::Decl *, 2>
  controllersOf(const clang::ValueDecl *Holder) const {
    return Controllers.lookup(Holder->getCanonicalDecl());
  }

private:
  using Functions = llvm::SmallVector<const clang::Decl *, 2>;

  const EntryPoint *entryPointMentioned(const clang::Stmt *Node) const;
  void bind(const clang::Decl *Holder, const clang::Stmt *Source);
  void findBindings(const clang::Stmt *Node);
  void index(const clang::FunctionDecl *Function);
  void indexControl(const clang::Stmt *Node, const clang::Decl *Function);
  void spreadToCallers();
  void addCallers(llvm::DenseSet<const clang::Decl *> &Known) const;

  const Pass &P;
  /// Pointers and functors that were given an entry point's address.
  llvm::DenseMap<const clang::Decl *, const EntryPoint *> Bound;
  llvm::DenseMap<const clang::Decl *, Functions> Callers, Writers, Users,
      Controllers;
  /// The number of calls between a function and the nearest JIT step.
  llvm::DenseMap<const clang::Decl *, unsigned> Distance;
  llvm::DenseSet<const clang::Decl *> Mattering;
  /// The functions that lead to a compilation by NVRTC, to a question about a
  /// device's capability, and those that write to a global variable.
  llvm::DenseSet<const clang::Decl *> Compilers, Askers, Publishers;
};

} // namespace cudalint::jit
