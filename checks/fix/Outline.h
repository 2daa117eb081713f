// A file's text as every build sees it: its words, directives and macros, in
// all branches of its conditionals. The tree shows only the branches of one.
#pragma once

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

#include <deque>

namespace cudalint {

struct Directive;

/// The text between two directives of one conditional, or the whole file.
struct Branch {
  /// Null for the whole file.
  const Branch *Outer = nullptr;
  /// The #if, #ifdef or #ifndef of its conditional.
  const Directive *If = nullptr;
  unsigned Begin = 0, End = ~0U;

  bool holds(unsigned Offset) const { return Begin <= Offset && Offset < End; }
};

/// A token, or the `#` that stands for a whole directive.
struct Word {
  llvm::StringRef Text;
  unsigned Offset = 0;
  clang::tok::TokenKind Kind = clang::tok::unknown;
  /// For a directive of a conditional, the branch that follows it.
  const Branch *In = nullptr;
  const Directive *Line = nullptr;

  /// Keywords are names too.
  bool isName() const { return Kind == clang::tok::raw_identifier; }
  bool isAny(std::initializer_list<llvm::StringRef> Texts) const {
    return llvm::is_contained(Texts, Text);
  }
  /// How it changes the number of open parentheses.
  int nesting() const { return (Text == "(") - (Text == ")"); }
};

using Words = llvm::ArrayRef<Word>;

struct Directive {
  /// "define", and the words after that.
  llvm::StringRef Name;
  std::vector<Word> Operands;
  /// The start of the next line.
  unsigned End = 0;
  /// For the directives of a conditional: its #if.
  const Directive *If = nullptr;
  /// For an #if: its own word, and the branches of its conditional.
  size_t Index = 0;
  std::vector<const Branch *> Branches;

  bool opens() const { return If == this; }
  bool closes() const { return Name == "endif"; }
  bool includes() const { return Name.starts_with("include"); }
  /// What an #include names, without its folders. Empty for other lines.
  llvm::StringRef fileName() const;
  bool mentions(llvm::StringRef Text) const {
    return llvm::is_contained(
        llvm::map_range(Operands, std::mem_fn(&Word::Text)), Text);
  }
};

struct MacroDefinition {
  bool TakesArguments = false, IsVariadic = false;
  std::vector<llvm::StringRef> Parameters;
  Words Body;
  /// Its #define.
  const Word *Place = nullptr;
};

class Outline {
public:
  /// \p Text must outlive the outline, and be followed by a NUL.
  explicit Outline(llvm::StringRef Text);
  Outline(const Outline &) = delete;

  llvm::StringRef Text;
  std::vector<Word> All;
  llvm::StringMap<std::vector<MacroDefinition>> Macros;

  /// The index of the first word that begins at or after \p Offset.
  size_t indexAt(unsigned Offset) const;
  Words between(unsigned Begin, unsigned End) const;
  const Branch &branchAt(unsigned Offset) const;

  /// The words that can come right before the one at \p Index in some build.
  /// Of directives, #pragma and #include count.
  std::vector<const Word *> predecessors(size_t Index) const;

private:
  void addDirective(Word &Hash, Directive &Line);
  void addMacro(const Word &Place);

  std::deque<Directive> Directives;
  std::deque<Branch> Branches;
  /// While the text is read: the branches that have not ended, innermost last.
  std::vector<Branch *> Open;
  std::vector<Directive *> OpenIfs;
};

} // namespace cudalint
