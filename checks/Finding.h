// What a check reports. Plain data, so that it outlives the syntax tree and
// crosses from a worker process to the report.
#pragma once

#include "toolkit/Arch.h"

#include <cstdint>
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

  auto operator<=>(const Note &) const = default;
};

struct Edit {
  std::string Path;
  /// Of the whole file, as it was parsed.
  uint64_t FileHash = 0;
  /// In bytes.
  unsigned Offset = 0, Length = 0;
  /// Its lines end in LF, whatever the file's do.
  std::string Text;

  bool operator==(const Edit &) const = default;
};

struct Fix {
  std::string Title;
  /// False if it changes what working code does.
  bool Safe = true;
  /// At least one, and all in one file.
  std::vector<Edit> Edits;
  /// The C library's headers that the new text needs: "stdio.h".
  std::vector<std::string> Includes;

  bool operator==(const Fix &) const = default;
};

enum class Severity { Warning, Error };

/// The Effect of every finding for which nvcc refuses the file.
constexpr const char *BreaksBuild = "this breaks the build for";

struct Finding {
  std::string Check;
  Severity Level = Severity::Error;
  Location Where;
  /// Names no architecture, so that the findings of several passes merge.
  std::string Message;
  /// What happens on Archs, up to their names.
  std::string Effect;
  ArchSet Archs;
  std::vector<Note> Notes;
  /// All apply together: one line may hold several faults.
  std::vector<Fix> Fixes;

  /// The macro definitions that the fault comes through. NOLINT works there
  /// too.
  std::vector<Location> MacroLines;

  /// Set by the report. It survives moved lines and changed indentation.
  std::string Fingerprint;

  /// Message, Effect and Archs as one sentence.
  std::string text() const {
    if (Effect.empty() || Archs.empty())
      return Message;
    return Message + "; " + Effect + " " + describeArchs(Archs);
  }
};

} // namespace cudalint
