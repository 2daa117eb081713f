// The declarations in libraries that some code rests on: constants, traits,
// aliases and layouts, and whatever those are computed from.
#pragma once

#include "analysis/Pass.h"

#include "clang/AST/OperationKinds.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cudalint {

/// Pieces of files, by their paths and offsets.
class TextRanges {
public:
  void add(const clang::SourceManager &Sources, clang::SourceRange Range);
  bool overlaps(llvm::StringRef File, unsigned Begin, unsigned End) const;
  bool contains(llvm::StringRef File, unsigned Begin, unsigned End) const {
    return overlaps(File, End, Begin);
  }

private:
  llvm::StringMap<std::set<std::pair<unsigned, unsigned>>> InFile;
};

/// What a library does with the number that __CUDA_ARCH__ expands to.
struct NumberUses {
  int64_t Own = 0;
  /// The constants that it is compared with, as the right operand.
  std::set<std::pair<clang::BinaryOperatorKind, int64_t>> Comparisons;
  bool HasOthers = false;

  /// Whether \p Other in its place could change anything.
  bool tellsApart(int64_t Other) const;
};

struct Dependencies {
  explicit Dependencies(Pass &P);

  /// What the user's code and the device's rest on.
  TextRanges Used;
  /// What chooses among specialisations and overloads. Most of those are not
  /// chosen, and may be absent on another target with no effect.
  TextRanges Choosing;
  /// The values and types among both that the user's own code rests on.
  TextRanges OfUser;
  /// Classes, in which another branch may declare further members.
  TextRanges Classes;
  /// The templates and constexpr functions, to which another branch may add a
  /// specialisation or an overload.
  llvm::StringSet<> Overloaded;
  /// By the file and the offset of the outermost macro.
  std::map<std::pair<std::string, unsigned>, NumberUses> Numbers;
};

} // namespace cudalint
