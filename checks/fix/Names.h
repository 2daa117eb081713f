// The names in a function, as new text there must know them: what each means,
// and where another build may use it.
#pragma once

#include "checks/fix/Builds.h"

namespace cudalint {

/// The function that holds a lambda or a local class, or else \p Function.
const clang::FunctionDecl *outermost(const clang::FunctionDecl *Function);

class FunctionNames {
public:
  /// Those of the outermost function.
  static const FunctionNames &of(Pass &P, const clang::FunctionDecl &Function);

  FunctionNames(Pass &P, const clang::FunctionDecl &Function);

  /// The words that are \p Name, or may expand to it, where the tree does not
  /// show that: in a branch that was skipped, or through a macro that varies.
  llvm::ArrayRef<const Word *> unseenUses(llvm::StringRef Name) const;
  bool mayUseUnseen(llvm::StringRef Name) const {
    return HasUnreadText || !unseenUses(Name).empty();
  }

  /// Whether some build has a `goto` before \p Begin or after \p End.
  bool hasGotoOutside(unsigned Begin, unsigned End) const {
    return HasUnreadText || FirstGoto < Begin || LastGoto > End;
  }

  /// Whether \p Name, written at \p Loc in \p In, means \p Meant in each build.
  /// Null stands for whatever a library declares at file scope.
  bool resolves(llvm::StringRef Name, clang::SourceLocation Loc,
                const clang::FunctionDecl &In,
                const clang::NamedDecl *Meant) const;

  /// Whether some build may have the function without the code at \p Loc.
  bool isConditional(clang::SourceLocation Loc) const;

  /// It has an #include, or is not all in one file.
  bool HasUnreadText = false;
  /// A pragma lists the variables that code may use, moves code to a device, or
  /// makes sections of statements.
  bool RestrictsCode = false;

private:
  struct Local {
    /// Null if only another build declares it.
    const clang::NamedDecl *Decl;
    unsigned Begin, End;
  };

  unsigned offsetOf(clang::SourceLocation Loc) const;
  void declare(const clang::NamedDecl *Decl, const clang::Stmt *Scope);
  void readTree(const clang::Stmt *Node);
  void readText(Words Text);
  bool beginsRestriction(Words Text) const;

  const Pass &P;
  const Builds &Others;
  const Branch *Start = nullptr;
  llvm::DenseSet<unsigned> InTree;
  llvm::StringMap<llvm::SmallVector<const Word *, 1>> Unseen;
  llvm::StringMap<llvm::SmallVector<Local, 1>> Locals;
  unsigned FirstGoto = ~0U, LastGoto = 0;
};

} // namespace cudalint
