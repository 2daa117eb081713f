// The user's device functions that emitted code needs and the pass does not
// define.
#pragma once

#include "analysis/Comparison.h"

namespace cudalint {

struct UndefinedCall {
  /// With its scopes and its type.
  std::string Function;
  /// As messages give it.
  std::string Name;
  Site At;
};

struct Definitions {
  explicit Definitions(Pass &P);

  std::vector<UndefinedCall> Undefined;
  /// The functions that are declared first and defined later.
  std::set<std::string> Defined;
  /// Whether the user's code tells architectures apart.
  bool HasGuards = false;
  /// As in CheckSettings.
  std::optional<bool> IsWholeProgram;
};

/// The targets for which the file does define what \p Call, of \p Own, misses.
ArchSet targetsDefining(const UndefinedCall &Call, const PassSummary &Own,
                        const Comparison &File);

} // namespace cudalint
