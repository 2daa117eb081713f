// Places in the user's text as plain data, which outlives the syntax tree.
#pragma once

#include <string>
#include <vector>

namespace cudalint {

struct Position {
  unsigned Line = 0;
  /// In bytes from 1, not counting a byte order mark.
  unsigned Column = 0;

  auto operator<=>(const Position &) const = default;
};

struct Location {
  /// Absolute, with links resolved.
  std::string Path;
  /// As in Position.
  unsigned Line = 0, Column = 0;

  Position position() const { return {Line, Column}; }
  auto operator<=>(const Location &) const = default;
};

/// Text in one file. End lies just past it.
struct TextRange {
  Position Begin, End;

  auto operator<=>(const TextRange &) const = default;
};

enum class NoteKind {
  /// Code that takes part in the fault.
  Evidence,
  /// A branch of an #if on the architecture. Every pass adds its own.
  Guard,
  /// A call on the way from a kernel.
  Call,
  /// What to do about it.
  Advice,
  /// A further fault, which the finding stands for too.
  Folded,
};

struct Note {
  Location Where;
  std::string Message;
  NoteKind Kind = NoteKind::Evidence;

  auto operator<=>(const Note &) const = default;
};

/// Where a finding may stand, and how the code gets there.
struct Site {
  Location Where;
  /// The code around Where that is at fault.
  TextRange Range;
  /// The macro definitions that it comes through. NOLINT works there too.
  std::vector<Location> MacroLines;
  std::vector<Note> Notes;

  /// A place that has no extent.
  static Site at(const Location &Where) {
    return {Where, {Where.position(), Where.position()}};
  }
};

} // namespace cudalint
