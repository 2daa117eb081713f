// What the macros around a piece of code do with it, under each of their
// definitions.
#pragma once

#include "checks/fix/Builds.h"

namespace cudalint {

/// What becomes of a macro's argument, over all builds.
struct ArgumentFate {
  /// How often it is expanded as code that runs.
  unsigned Fewest = 1, Most = 1;
  /// Whether a definition that the tree may not show runs something before it,
  /// or puts it under a condition or in a loop.
  bool MayBeLate = false;
  /// Whether `#` makes a string of it, and whether it does so in a statement of
  /// its own that is under no condition.
  bool IsQuoted = false, IsAlwaysQuoted = false;
  /// Whether it passes through a library's macro whose text is not at hand,
  /// which the counts take for a function.
  bool IsUnread = false;

  /// Takes over what may happen to \p Other, but not its counts.
  void addDoubts(const ArgumentFate &Other) {
    MayBeLate |= Other.MayBeLate;
    IsQuoted |= Other.IsQuoted;
    IsAlwaysQuoted |= Other.IsAlwaysQuoted;
    IsUnread |= Other.IsUnread;
  }
};

class MacroUse {
public:
  /// For the macros that the tokens at \p Tokens come through.
  MacroUse(Pass &P, llvm::ArrayRef<clang::SourceLocation> Tokens);

  /// Of the token at \p Loc, by the macros that open at or after \p From.
  ArgumentFate fateOf(clang::SourceLocation Loc,
                      clang::SourceLocation From) const;

  /// Those of the parsed build.
  const llvm::StringSet<> &names() const { return Expanded; }

  /// In the user's files, and in the library's header that gave the macro.
  llvm::SmallVector<MacroInFile> definitionsOf(llvm::StringRef Name) const {
    return Others.definitionsOf(Name, Libraries);
  }

private:
  void addMacrosOf(clang::SourceLocation Loc);
  bool endsInComputedName(Words Text,
                          llvm::ArrayRef<llvm::StringRef> Parameters) const;
  bool mayAddCode(llvm::StringRef Name) const;
  ArgumentFate fateIn(Words Text, size_t At,
                      llvm::ArrayRef<llvm::StringRef> Parameters = {}) const;
  ArgumentFate fateUnder(llvm::StringRef Name, unsigned Argument) const;
  ArgumentFate fateUnder(const MacroDefinition &Macro, unsigned Argument,
                         bool IsInTree) const;

  const Pass &P;
  const Builds &Others;
  clang::SourceLocation Use;
  llvm::StringSet<> Expanded;
  llvm::SmallVector<clang::FileID> Libraries;
  /// A macro does not expand within itself.
  mutable llvm::StringSet<> Expanding;
};

/// Whether the `while` at the start of \p Text is that of `do ... while (0)`.
bool endsSingleRun(Words Text);

} // namespace cudalint
