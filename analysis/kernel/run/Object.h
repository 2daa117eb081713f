// Memory as a run sees it. It keeps the contents of local variables alone.
#pragma once

#include "analysis/kernel/run/Path.h"

#include "clang/AST/Decl.h"

#include <map>

namespace cudalint::kernel {

struct Object;

/// A number, a pointer, or a place that holds either or an aggregate. For the
/// last two, the number is the offset in bytes.
struct Value : Number {
  /// Null for a pointer of unknown origin.
  Object *Base = nullptr;
  /// For a place, that of its contents.
  clang::QualType Type;
  bool IsPlace = false;
};

/// Some bytes of a local variable.
struct Cell {
  int64_t Size;
  /// What threads on StoredOn read, and what any other does.
  Value Latest, Merged;
  const Path *StoredOn;
  /// The cell holds the bytes from Skipped on of a value of WholeSize.
  int64_t Skipped = 0, WholeSize = Size;

  const Value &on(const Path *Reader) const {
    return Reader->extends(StoredOn) ? Latest : Merged;
  }
};

enum class Space { Local, Shared, Global, Function };

struct Object {
  Space In;
  const clang::ValueDecl *Declaration = nullptr;
  /// Null where it is not known.
  const Term *Bytes = nullptr;
  /// Outside local memory: a term that stands for it in every run, and whether
  /// a pointer to it is not null.
  const Term *Identity = nullptr, *Exists = nullptr;
  const Path *BornOn = nullptr;
  int64_t BornAt = 0;
  std::map<int64_t, Cell> Cells;

  /// Makes \p Offset the start of a cell, if one lies across it.
  void splitAt(int64_t Offset) {
    auto After = Cells.lower_bound(Offset);
    if (After == Cells.begin())
      return;
    auto &[Start, Left] = *std::prev(After);
    if (int64_t Kept = Offset - Start; Kept < Left.Size) {
      Cell &Right = Cells.emplace_hint(After, Offset, Left)->second;
      Right.Size -= Kept;
      Right.Skipped += Kept;
      Left.Size = Kept;
    }
  }
};

} // namespace cudalint::kernel
