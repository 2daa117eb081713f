// What is kept of a pass once its tree is gone, so that passes can be compared
// with no two trees alive at once.
#pragma once

#include "analysis/Site.h"
#include "analysis/Targets.h"

#include <map>
#include <memory>

namespace cudalint {

enum class ErrorKind {
  Other,
  Undeclared,
  NoOverload,
  Ambiguous,
  Incomplete,
  Assertion,
  /// The user and the toolkit define the same function.
  Collision,
};

/// A file and a line in it.
using LineId = std::pair<std::string, unsigned>;

/// An error of the parser in the user's code. It either finds its explanation
/// in another target (see device/Availability.h) or makes the file partial.
struct LostCode {
  ErrorKind What;
  Site At;
  std::string Message;
  /// What the message quotes first, if anything.
  std::string Name;
  /// The error itself stands in a library's template.
  bool InLibrary = false;
  /// It stands on the name of a function that is called.
  bool IsCall = false;
  /// It stands in the body of a template that nothing instantiates, which nvcc
  /// does not read.
  bool InUnusedTemplate = false;
  /// A library declares a part of Name for some targets only.
  bool NamesLibraryGuard = false;
  /// The targets whose branches of the user's code may declare Name.
  TargetMask DeclaredFor = 0;

  LineId line() const { return {At.Where.Path, At.Where.Line}; }
};

/// Lost code for which another target's declarations account.
struct Absence {
  LostCode Error;
  /// Whether there is a definition too many, and not one too few.
  bool Collides = false;
  /// The targets that do not have this error.
  ArchSet Fine;
};

/// Objects by their type, for which the address of AnalysisKey stands.
using Analyses = std::map<const char *, std::shared_ptr<const void>>;
template <class Analysis> inline char AnalysisKey = 0;

struct PassSummary {
  /// What it was parsed for.
  PassTarget Target;
  /// What it stands for, as a mask and spelt out.
  TargetMask Covered = 0;
  ArchSet Archs;
  bool ForHost = false;

  /// The errors that nothing explains, and those that a target's lack does.
  std::vector<LostCode> Lost;
  std::vector<Absence> Absences;
  /// The lines of both.
  std::set<LineId> LostLines;
  bool HeaderWasMissing = false;
  /// The targets for which the libraries that it uses read differently. Set
  /// only where code was lost.
  TargetMask OtherLibraries = 0;
  /// The #error or static_assert by which the code turns these targets down.
  std::optional<LostCode> RefusedBy;

  /// See Pass::keep.
  Analyses Kept;

  /// Throws unless a check that runs has named \p Facts in its KeepFacts.
  template <class Facts> const Facts &facts() const {
    return *static_cast<const Facts *>(Kept.at(&AnalysisKey<Facts>).get());
  }
};

} // namespace cudalint
