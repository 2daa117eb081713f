// What a check reports. Plain data, so that it outlives the syntax tree and
// crosses from a worker process to the report.
#pragma once

#include "toolkit/Arch.h"

#include <string>
#include <vector>

namespace cudalint {

struct Location {
  /// Absolute, with links resolved.
  std::string Path;
  unsigned Line = 0;
  /// In bytes from 1, not counting a byte order mark.
  unsigned Column = 0;

  auto operator<=>(const Location &) const = default;
};

struct Note {
  Location Where;
  std::string Message;

  bool operator==(const Note &) const = default;
};

enum class Severity { Warning, Error };

struct Finding {
  std::string Check;
  Severity Level = Severity::Error;
  Location Where;
  /// Names no architecture, so that the findings of several passes merge.
  std::string Message;
  /// What happens on Archs, up to their names: "this breaks the build for".
  std::string Effect;
  ArchSet Archs;
  std::vector<Note> Notes;
  /// The macro definitions that the fault comes through. NOLINT works there
  /// too.
  std::vector<Location> MacroLines;

  /// Message, Effect and Archs as one sentence.
  std::string text() const {
    if (Effect.empty() || Archs.empty())
      return Message;
    return Message + "; " + Effect + " " + describeArchs(Archs);
  }
};

} // namespace cudalint
