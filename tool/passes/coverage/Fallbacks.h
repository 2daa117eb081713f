// Libraries compute many values in two ways: with a new instruction, and with a
// fallback for older targets. No finding depends on which, so one pass may
// stand for both. That trusts the toolkit's PTX on the targets that it guards
// it for.
#pragma once

#include "analysis/Pass.h"

#include "clang/Lex/Preprocessor.h"

namespace cudalint {

class Fallbacks {
public:
  Fallbacks(const Pass &P, clang::Preprocessor &PP) : P(P), PP(PP) {}

  /// Whether every branch in \p Definition, a library's, only computes its
  /// result. The parser has seen one of them, so this goes by the tokens.
  bool isInterchangeable(const clang::FunctionDecl &Definition);

private:
  bool isPlain(const clang::FunctionDecl &Function);
  bool arePlain(llvm::ArrayRef<clang::Token> Tokens,
                const clang::FunctionDecl &Holder, bool IsToolkits);
  bool isPlainMacro(const clang::IdentifierInfo &Name,
                    const clang::FunctionDecl &Holder);

  const Pass &P;
  clang::Preprocessor &PP;
  /// By the function or the macro. One that is being read counts as plain.
  llvm::DenseMap<const void *, bool> Verdicts;
};

} // namespace cudalint
