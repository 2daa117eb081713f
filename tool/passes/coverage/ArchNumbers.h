// What code does with the number that __CUDA_ARCH__ expands to. It differs on
// every target, but most code only prints it or tests it against a constant.
#pragma once

#include "analysis/Pass.h"
#include "tool/passes/ArchTracker.h"

namespace cudalint {

class ArchNumbers {
public:
  explicit ArchNumbers(const Pass &P) : P(P) {}

  /// Takes the nodes of the code that matters, parents first.
  void visit(const clang::Stmt &Node);
  void visit(const clang::StaticAssertDecl &Assertion);

  /// Whether the number of \p Target could change anything at \p Region.
  bool tellsApart(const ArchRegion &Region, Arch Target) const;

private:
  struct Uses {
    /// The other numbers with which the code may come out differently.
    std::set<int> Apart;
    bool IsSeen = false, HasOthers = false;
  };
  /// Null unless \p Number is such a number.
  Uses *usesOf(const clang::IntegerLiteral &Number);
  void noteTest(const clang::Expr &Test);

  const Pass &P;
  /// In the user's code by the macro's own place, and in a library by the file
  /// and the offset of the outermost macro.
  std::map<clang::SourceLocation, Uses> InUserCode;
  std::map<std::pair<std::string, unsigned>, Uses> InLibraries;
  llvm::DenseSet<const clang::Expr *> Explained;
  std::vector<clang::SourceRange> Messages;
};

} // namespace cudalint
