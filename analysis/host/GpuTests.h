// Whether host code has tested the GPU's compute capability on its way to a
// statement. It takes any test for one, which at worst hides a warning.
#pragma once

#include "analysis/Pass.h"

#include "llvm/ADT/DenseSet.h"

namespace cudalint {

class GpuTests {
public:
  explicit GpuTests(Pass &P);

  /// In \p Function itself, in what it calls before \p Loc, or in every caller.
  bool precede(const clang::FunctionDecl &Function,
               clang::SourceLocation Loc) const;

private:
  struct Call {
    const clang::FunctionDecl *Caller;
    clang::SourceLocation Loc;
  };

  void scan(const clang::FunctionDecl &Function, const clang::Stmt *Node);
  void scanInitializers(const clang::FunctionDecl &Function);
  void scanFlow(const clang::Stmt *Node);
  void noteTest(const clang::FunctionDecl &Function, clang::SourceLocation Loc);
  void taint(const clang::Expr *Place);
  bool readsCapability(const clang::Stmt *Node) const;
  bool textMentionsCapability(clang::SourceLocation From,
                              clang::SourceLocation Before) const;
  bool precede(const clang::FunctionDecl &Function, clang::SourceLocation Loc,
               llvm::DenseSet<const clang::Decl *> &Asked) const;

  const Pass &P;
  /// The variables and members that hold the capability, and the functions that
  /// return it, or something computed from it.
  llvm::DenseSet<const clang::Decl *> Holders;
  llvm::DenseMap<const clang::Decl *, clang::SourceLocation> FirstTest;
  llvm::DenseMap<const clang::Decl *, std::vector<Call>> Calls;
};

} // namespace cudalint
