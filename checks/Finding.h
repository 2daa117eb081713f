// What a check reports. Plain data, so that it outlives the syntax tree and
// crosses from a worker process to the report.
#pragma once

#include "analysis/Witness.h"
#include "analysis/device/Kernels.h"
#include "toolkit/Arch.h"

#include <cstdint>
#include <optional>

namespace cudalint {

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

/// What a fault does on some architectures.
struct Effect {
  /// Their names follow: "the launch fails on".
  std::string Words;
  bool FailsToBuild = false;

  auto operator<=>(const Effect &) const = default;
};

inline const Effect BreaksBuild{"this breaks the build for", true},
    RefusesLaunch{"the launch is refused on"};

/// Where no target is stated, the findings that one unit has for a check in a
/// file are shown as one.
struct FoldGroup {
  std::string Unit;
  /// The architectures that it was checked for.
  ArchSet Checked;

  auto operator<=>(const FoldGroup &) const = default;
};

struct Finding {
  std::string Check;
  Severity Level = Severity::Error;
  /// As in Site.
  Location Where;
  TextRange Range;
  std::vector<Location> MacroLines;
  std::vector<Note> Notes;
  /// The name of what is at fault, which tells faults at one place apart.
  std::string Subject;
  /// Names no architecture, so that the findings of several passes merge.
  std::string Message;
  Effect Does;
  ArchSet Archs;
  /// All apply together: one macro may hold several faults.
  std::vector<Fix> Fixes;
  std::optional<Witness> ShownBy;
  /// With RefusesLaunch, for the support matrix.
  KernelId Kernel;

  /// Set by the report. It survives moved lines and changed indentation.
  std::string Fingerprint;
  /// Set until it is folded, which comes after suppression.
  std::optional<FoldGroup> Folds;
  /// If any, it is dropped where other files call each of these functions, and
  /// always test the GPU first.
  std::set<std::string> UnlessCallersTest;

  /// Findings with one identity are one fault, met in several passes, files or
  /// instantiations.
  auto identity() const {
    return std::tuple(Where.Path, Where.Line, Check, Range.Begin, Subject);
  }

  Finding &on(ArchSet Targets, Effect What) {
    Archs = std::move(Targets);
    Does = std::move(What);
    return *this;
  }

  void advise(std::string Advice) {
    Notes.push_back({Where, std::move(Advice), NoteKind::Advice});
  }

  /// Message, effect and architectures as one sentence.
  std::string text() const {
    if (Does.Words.empty() || Archs.empty())
      return Message;
    return Message + "; " + Does.Words + " " + describeArchs(Archs);
  }
};

} // namespace cudalint
