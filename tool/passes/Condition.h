// An #if's condition with its macros expanded and some left open: those of the
// architecture, or of the toolkit's version. So one pass can tell which branch
// every other would take.
#pragma once

#include "analysis/Conditionals.h"
#include "analysis/Targets.h"

#include "clang/Lex/Preprocessor.h"

namespace cudalint {

class Condition {
public:
  /// Deeper macros and parentheses make a condition unknown.
  static constexpr unsigned MaxNesting = 200;

  using MacroFilter = llvm::function_ref<bool(llvm::StringRef)>;
  /// The value of an open macro; empty if it is not defined.
  using MacroValues = llvm::function_ref<std::optional<int>(llvm::StringRef)>;

  /// Reads the rest of the line whose `if`, `elif` or `ifdef` is at \p Keyword.
  static Condition read(clang::Preprocessor &PP, clang::SourceLocation Keyword,
                        MacroFilter IsOpen);

  /// What an #if would make of \p Macro.
  static std::optional<int64_t> valueOf(clang::Preprocessor &PP,
                                        llvm::StringRef Macro);

  /// Every identifier that the expansion met, macro or not.
  llvm::ArrayRef<const clang::IdentifierInfo *> names() const { return Names; }

  bool hasOpenMacros() const {
    return llvm::any_of(Terms, [](auto &Word) { return !Word.Macro.empty(); });
  }

  /// The numbers that it compares open macros with.
  std::vector<Threshold> thresholds() const;

  /// Its Undefined, Thresholds and Compares, with the architecture open.
  ArchTest describe() const;

  /// Empty where the value cannot be told. Queries such as __has_builtin are
  /// the same in every pass, and count as \p Query.
  std::optional<int64_t> evaluate(MacroValues Open, bool Query) const;
  std::optional<bool> evaluate(PassTarget Target, bool Query) const;

  /// A token after expansion.
  struct Term {
    enum Kind { Operator, Number, OpenValue, OpenDefined, Query, Unknown };
    Kind What;
    clang::tok::TokenKind Punctuator = clang::tok::unknown;
    int64_t Value = 0;
    llvm::StringRef Macro;
    /// For a Number that stands for a name which never was a macro.
    llvm::StringRef Undefined;
    clang::SourceLocation Loc;
  };

private:
  friend class ConditionExpander;

  llvm::SmallVector<Term, 16> Terms;
  llvm::SmallVector<const clang::IdentifierInfo *, 16> Names;
};

/// The text of a directive after its keyword, on one line and without comments.
std::string directiveText(clang::Preprocessor &PP,
                          clang::SourceLocation Keyword);

} // namespace cudalint
