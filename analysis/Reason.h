// How well a file is checked, and why no better.
#pragma once

#include <string>

namespace cudalint {

/// From best to worst.
enum class Status { Checked, Partial, Failed };

enum class ReasonKind {
  MissingHeader,
  /// The parser met an error, and dropped code.
  LostCode,
  /// The code turns down every target that was checked.
  RefusedTargets,
  /// A macro keeps all of the file's CUDA code from the compiler.
  SwitchedOff,
  /// A check or an analysis could not finish.
  GaveUp,
  /// A program of the toolkit is missing or broken.
  MissingTool,
  /// The file cannot be read, or is not what its name says.
  BadInput,
  /// Its compile command or configuration cannot be used.
  BadFlags,
  ParserFailed,
  /// Of size, time or memory.
  OverLimit,
  Crashed,
  /// A source in a string has parts that only a run can tell.
  Template,
  /// The run was told to end first.
  Interrupted,
  /// Read from a report that gives no kinds.
  Unknown,
};

struct Reason {
  /// The cause, and what to do about it.
  std::string Text;
  ReasonKind Kind = ReasonKind::Unknown;

  auto operator<=>(const Reason &) const = default;
};

} // namespace cudalint
