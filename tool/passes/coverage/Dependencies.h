// The declarations in libraries that some code rests on: constants, traits,
// aliases and layouts, and whatever those are computed from.
#pragma once

#include "tool/passes/coverage/ArchNumbers.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cudalint {

/// Pieces of files, by their paths and offsets.
class TextRanges {
public:
  void add(const clang::SourceManager &Sources, clang::SourceRange Range);
  bool overlaps(llvm::StringRef File, unsigned Begin, unsigned End) const;
  /// A range that overlaps the reversed ends spans both.
  bool contains(llvm::StringRef File, unsigned Begin, unsigned End) const {
    return overlaps(File, End, Begin);
  }

private:
  llvm::StringMap<std::set<std::pair<unsigned, unsigned>>> InFile;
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
  ArchNumbers Numbers;
};

} // namespace cudalint
