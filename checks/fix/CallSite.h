// A JIT call in the user's text, and how to put code between it and whatever
// handles its failure.
#pragma once

#include "analysis/jit/JitModel.h"
#include "checks/fix/FixBuilder.h"

namespace cudalint {

struct CallSite {
  /// Empty unless the call returns a status, and runs first and always when its
  /// statement does.
  static std::optional<CallSite> find(Pass &P, const jit::JitCall &Call);

  /// A name from \p Stem that the file does not use, and no other call's fix.
  std::string freshName(llvm::StringRef Stem) const;

  /// Changes a part of the call.
  void replace(const clang::Expr *Part, std::string Text) {
    Changes.emplace_back(writtenRange(P, Part->getSourceRange()),
                         std::move(Text));
  }

  /// "rc != CUDA_SUCCESS", for the lines that follow the call.
  std::string failed() const;

  /// Writes \p Before, the call, \p After, and then the rest of its statement.
  bool rewrite(FixBuilder &Builder, std::vector<std::string> Before,
               const std::vector<std::string> &After);

  Pass &P;
  const jit::JitCall &Call;
  StatementSite Statement;
  clang::CharSourceRange Range;
  /// Whether what is declared before the call ends with its statement.
  bool Braced = false;
  /// The variable that gets the status, and whether the user's statement does
  /// nothing but store it there.
  std::string Status;
  bool StoresStatus = false;
  /// How many JIT calls stand before it in its function.
  unsigned Ordinal = 0;
  std::vector<std::pair<clang::CharSourceRange, std::string>> Changes;
};

} // namespace cudalint
