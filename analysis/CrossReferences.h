// Which of the user's functions name a function or a global variable, and which
// change that variable. Functions are given as their canonical declarations.
#pragma once

#include "analysis/Pass.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint {

using FunctionSet = llvm::SmallSetVector<const clang::Decl *, 2>;

class CrossReferences {
public:
  explicit CrossReferences(const Pass &P);

  llvm::ArrayRef<const clang::Decl *> usersOf(const clang::Decl *Named) const;

  /// Adds the functions that lead to one of \p Functions.
  void addCallers(FunctionSet &Functions) const;

  /// Whether a function other than \p Here, which may be null, changes it.
  bool isWrittenElsewhere(const clang::VarDecl *Global,
                          const clang::FunctionDecl *Here) const;

  bool writesGlobals(const clang::FunctionDecl *Function) const {
    return AllWriters.contains(Function->getCanonicalDecl());
  }

private:
  llvm::DenseMap<const clang::Decl *, FunctionSet> Users, Writers;
  llvm::DenseSet<const clang::Decl *> AllWriters;
};

} // namespace cudalint
