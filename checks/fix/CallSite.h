// A JIT call in the user's text, and how to put code between it and whatever
// handles its failure.
#pragma once

#include "analysis/jit/JitModel.h"
#include "checks/fix/FixBuilder.h"

namespace cudalint {

/// The JIT calls of a pass, by what fixes look for.
struct CallIndex {
  explicit CallIndex(Pass &P);

  using Calls = llvm::SmallVector<const jit::JitCall *, 1>;
  /// For each chain of callers.
  llvm::DenseMap<const clang::Expr *, Calls> ByExpression;
  /// The calls that use the link which a call creates.
  llvm::DenseMap<const jit::JitCall *, Calls> ByLink;
  /// Where the calls that can get a fix stand in each outermost function,
  /// in order.
  llvm::DenseMap<const clang::FunctionDecl *, std::vector<Location>> Places;
};

struct CallSite {
  /// Empty unless the call returns a status, and in each build runs first and
  /// once when its statement does.
  static std::optional<CallSite> find(Pass &P, const jit::JitCall &Call);

  /// A name from \p Stem that the project does not use, and no other call's
  /// fix.
  std::string freshName(llvm::StringRef Stem) const;

  /// Changes a part of the call.
  void replace(const clang::Expr *Part, std::string Text) {
    Changes.emplace_back(writtenRange(P, Part->getSourceRange()),
                         std::move(Text));
  }

  const clang::FunctionDecl &function() const { return *Call.Where->Function; }
  bool isWholeStatement() const;
  /// Whether the call shows that the library is linked. One through a table, a
  /// stub or a weak symbol does not, so a fix may call nothing else from there.
  bool callsLibrary() const;
  bool mayBeC() const {
    return cudalint::mayBeC(P, Range.getBegin(), &function());
  }
  /// FixBuilder::needs, for the lines around the call.
  void needs(FixBuilder &Builder, std::initializer_list<llvm::StringRef> Names,
             llvm::StringRef Header = "") const {
    Builder.needs(Names, Header, Range.getBegin(), &function());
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
  /// How many JIT calls stand before it in its function, and in all.
  unsigned Ordinal = 0, CallsInFunction = 1;
  std::vector<std::pair<clang::CharSourceRange, std::string>> Changes;
};

} // namespace cudalint
