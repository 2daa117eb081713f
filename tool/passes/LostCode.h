// The parser's errors in the user's code, as plain data. Each either finds its
// explanation in another target (see Availability.h) or makes the file partial.
#pragma once

#include "tool/passes/Parser.h"

namespace cudalint {

struct LostCode {
  ErrorKind What;
  /// The user's line, and the guards around it.
  Finding Draft;
  std::string Message;
  /// The error itself stands in a library's template.
  bool InLibrary = false;
  /// It stands in the body of a template that nothing instantiates, which nvcc
  /// does not read.
  bool InUnusedTemplate = false;
  /// A library declares a name in the message for some targets only.
  bool NamesLibraryGuard = false;
  /// The targets whose branches of the user's code may declare the missing
  /// name.
  TargetMask DeclaredFor = 0;

  /// The first quoted part of the message, with its quotes, or "this code".
  std::string subject() const;
  std::pair<std::string, unsigned> line() const {
    return {Draft.Where.Path, Draft.Where.Line};
  }
};

std::vector<LostCode> findLostCode(Pass &P, const Parse &Parsed);

} // namespace cudalint
