// A JIT call in the user's text, and how to put code between it and whatever
// handles its failure.
#pragma once

#include "analysis/jit/JitModel.h"
#include "checks/fix/FixBuilder.h"

namespace cudalint {

class CallSite {
public:
  /// Empty unless the call returns a status, and runs first and always when its
  /// statement does.
  static std::optional<CallSite> find(const Pass &P, const jit::JitCall &Call,
                                      const jit::JitModel &Model);

  /// A name from \p Stem that the file does not use, and no other call's fix.
  std::string freshName(llvm::StringRef Stem) const;

  /// Changes a part of the call.
  void replace(clang::CharSourceRange Part, std::string Text);
  void replace(const clang::Expr *Part, std::string Text) {
    replace(writtenRange(*P, Part->getSourceRange()), std::move(Text));
  }

  /// "rc != CUDA_SUCCESS", for the lines that follow the call.
  std::string failed() const;

  /// Writes \p Before, the call, \p After, and then the rest of its statement.
  bool rewrite(FixBuilder &Builder, std::vector<std::string> Before,
               const std::vector<std::string> &After) const;

  const StatementSite &statement() const { return Site; }
  /// Whether what is declared before the call lives on after its statement.
  bool sharesScope() const { return !Braced; }

private:
  /// The variable that the statement stores the status in, if that is all it
  /// does.
  std::string statusVariable() const;
  std::string statusName() const;

  const Pass *P = nullptr;
  const jit::JitCall *Call = nullptr;
  StatementSite Site;
  clang::CharSourceRange Range;
  bool Braced = false;
  /// How many JIT calls stand before it in its function.
  unsigned Ordinal = 0;
  std::vector<std::pair<clang::CharSourceRange, std::string>> Changes;
};

} // namespace cudalint
