// Lexes text that the preprocessor has skipped, and so tells nothing of.
#pragma once

#include "clang/Lex/Preprocessor.h"

namespace cudalint {

class SkippedTokens {
public:
  /// For the tokens between the keywords of two directives in one file.
  SkippedTokens(const clang::Preprocessor &PP, clang::SourceLocation Begin,
                clang::SourceLocation End)
      : Raw(lexerAt(PP, Begin)), End(End) {
    Raw.LexFromRawLexer(Current);
  }

  /// Moves to the next token, or returns false.
  bool next() {
    if (Raw.LexFromRawLexer(Current) || !(Current.getLocation() < End))
      return false;
    if (Current.isAtStartOfLine())
      InDirective = Current.is(clang::tok::hash) ? 0 : -1;
    else if (InDirective >= 0)
      ++InDirective;
    return true;
  }

  clang::Token Current;
  /// The tokens since the current directive's `#`, or -1 outside one.
  int InDirective = 1;

private:
  static clang::Lexer lexerAt(const clang::Preprocessor &PP,
                              clang::SourceLocation Loc) {
    const clang::SourceManager &Sources = PP.getSourceManager();
    auto [File, Offset] = Sources.getDecomposedLoc(Loc);
    llvm::StringRef Text = Sources.getBufferData(File);
    return {Sources.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end()};
  }

  clang::Lexer Raw;
  clang::SourceLocation End;
};

} // namespace cudalint
