// Where the user's code names something of the toolkit's that a supported
// release lacks.
#pragma once

#include "analysis/Pass.h"
#include "analysis/Syntax.h"
#include "analysis/toolkit/ApiTable.h"

namespace cudalint {

struct ApiUse {
  const ApiEntry *Entry;
  /// Of the name.
  clang::CharSourceRange Range;
  /// The releases that have it, or that take the call.
  ReleaseMask In = Entry->In;
  /// Set if the releases differ in the arguments that they take.
  std::optional<CallSyntax> Call;
  /// Whether the installed headers lack it.
  bool IsMissing = false;
  /// The supported releases that lack it: those for which this pass stands, and
  /// those that may compile its line but take other branches.
  ReleaseMask Breaks = 0, Open = 0;

  clang::SourceLocation place() const { return Range.getBegin(); }
  /// The releases before the first that has it, and after the last.
  ReleaseMask earlier() const { return (In & -In) - 1; }
  ReleaseMask later() const { return ~(std::bit_floor(In) * 2 - 1); }
};

struct ApiUses : std::vector<ApiUse> {
  explicit ApiUses(Pass &P);
};

} // namespace cudalint
