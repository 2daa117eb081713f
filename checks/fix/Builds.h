// What other builds may make of the user's text: those with other macros, or
// another includer. It errs towards saying that they differ.
#pragma once

#include "analysis/Pass.h"
#include "checks/fix/Includes.h"

#include "llvm/ADT/StringSet.h"

namespace cudalint {

/// One #define, and the file that has it.
struct MacroInFile {
  const MacroDefinition *Macro;
  clang::FileID File;
};

class Builds {
public:
  explicit Builds(Pass &P);

  const Outline &outline(clang::FileID File) const;
  const IncludePlaces &includePlaces(clang::FileID File) const;

  /// The words of a range in one file. None if it is invalid.
  Words wordsOf(clang::CharSourceRange Range) const;

  /// Whether the name stands anywhere in the user's files.
  bool isWritten(llvm::StringRef Name) const { return Names.contains(Name); }

  /// Whether the parsed build has had such a macro, from anywhere.
  bool wasMacro(llvm::StringRef Name) const;

  /// The distinct ones in the user's files and in \p Libraries.
  llvm::SmallVector<MacroInFile>
  definitionsOf(llvm::StringRef Name,
                llvm::ArrayRef<clang::FileID> Libraries = {}) const;

  /// Whether a build that compiles \p Use may take the macro from a header that
  /// this one skips, or from another includer.
  bool mayHaveRival(const MacroInFile &Defined,
                    clang::SourceLocation Use) const;

  /// Whether a build that compiles \p Use may take a library's function from a
  /// stub or a header of the project's, which stands in for the library's.
  bool mayHaveStandIn(const clang::NamedDecl &Function,
                      clang::SourceLocation Use) const;

  /// Whether a macro of the user's may rename what a standard header declares,
  /// if that is first included at \p Place.
  bool mayDisturb(llvm::StringRef Header, clang::SourceLocation Place) const;

  /// Whether a macro of the user's may expand to other text in another build.
  bool varies(llvm::StringRef Name) const;
  /// Whether the words have a directive, or such a macro.
  bool varies(Words Text) const;
  /// Also true if the node is not written in one piece.
  bool varies(const clang::Stmt *Node) const;

  /// The names that a macro of the user's can expand to, in any build.
  const llvm::StringSet<> &namesIn(llvm::StringRef Macro) const;

  /// Whether a definition of those names, or of \p Macro, matches.
  bool anyDefinitionBehind(
      llvm::StringRef Macro,
      llvm::function_ref<bool(const MacroDefinition &)> Matches) const;
  /// Whether a word in one of those definitions does.
  bool mayExpandTo(llvm::StringRef Macro,
                   llvm::function_ref<bool(const Word &)> Matches) const;

  /// Whether each build that compiles \p Use also compiles \p Code. A condition
  /// in another file counts only if it has an #else.
  bool isBuiltWith(clang::SourceLocation Code, clang::SourceLocation Use) const;

private:
  /// Whether a branch matches that holds the place, or an #include that leads
  /// there, and does not hold \p Use.
  bool anyBranchAround(
      clang::SourceLocation Place, clang::SourceLocation Use,
      llvm::function_ref<bool(const Branch &, clang::FileID)> Matches) const;
  /// Whether a conditional around \p Use tests a macro that \p If tests.
  bool sharesSwitch(clang::SourceLocation Use, const Directive &If) const;
  /// Whether \p Code is in a file that includes the file of \p Use.
  bool isInIncluder(clang::SourceLocation Code,
                    clang::SourceLocation Use) const;
  clang::SourceLocation placeOf(const MacroInFile &Defined) const;
  bool variesItself(llvm::StringRef Name) const;

  const Pass &P;
  /// Each name in the user's files, and whether a header has it.
  llvm::StringMap<bool> Names;
  llvm::StringMap<llvm::SmallVector<MacroInFile, 1>> UserMacros;
  /// For a standard header, where the macros are defined that may disturb it.
  mutable llvm::StringMap<std::vector<clang::SourceLocation>> Clashes;
  /// The user's #include lines, by the header's name without its folders.
  llvm::StringMap<llvm::SmallVector<clang::SourceLocation, 1>> Includes;
  /// By the text, which all inclusions of a file share.
  mutable std::map<const char *, Outline> Outlines;
  mutable std::map<const Outline *, IncludePlaces> Places;
  mutable llvm::StringMap<llvm::StringSet<>> Expansions;
  mutable llvm::StringMap<bool> Varying;
};

inline const Builds &buildsOf(Pass &P) { return P.analysis<Builds>(); }

} // namespace cudalint
