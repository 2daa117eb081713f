// A quick look at the user's code that finds where JIT work happens, so
// that the engine runs only there, and not at all in most files.
#pragma once

#include "analysis/CrossReferences.h"
#include "analysis/Syntax.h"
#include "analysis/jit/EntryPoints.h"

#include "llvm/ADT/MapVector.h"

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

  /// Those that call a function, also through std::make_unique().
  FunctionSet callersOf(const clang::Decl *Function) const;

  struct Template {
    const clang::FunctionDecl *Function;
    /// Whether a template calls something of its name.
    bool MayBeCalled;
  };
  /// The uninstantiated functions that lead to a JIT call.
  llvm::ArrayRef<Template> templates() const { return Templates; }
  /// The globals and members whose initialiser does.
  llvm::ArrayRef<const clang::ValueDecl *> initializers() const {
    return Initializers;
  }

  /// Whether a node is a JIT call, or a call of one of the roots.
  bool leadsToCall(const clang::Stmt *Node) const;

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
  void findRoots();
  void findTemplates(llvm::ArrayRef<const clang::FunctionDecl *> Patterns);
  void addCallers(FunctionSet &Functions) const;

  Pass &P;
  /// Pointers and functors that were given an entry point's address.
  llvm::DenseMap<const clang::Decl *, const EntryPoint *> Bound;
  /// By constructor, the functions that may have a library call it.
  llvm::DenseMap<const clang::Decl *, FunctionSet> Makers;
  llvm::MapVector<const clang::Decl *, unsigned> Distances;
  std::vector<Root> Roots;
  std::vector<Template> Templates;
  std::vector<const clang::ValueDecl *> Initializers;
  FunctionSet Relevant, Compiling;
};

} // namespace cudalint::jit
