// What is kept of a pass once its tree is gone, so that passes can be compared
// with no two trees alive at once.
#pragma once

#include "analysis/Conditionals.h"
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
  /// An #error.
  Directive,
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
  /// It stands in the body of a template that nothing instantiates, of which
  /// nvcc checks little.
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

/// Lost code that nvcc does not build either, with other targets or flags
/// apart.
struct BuildError {
  LostCode Error;
  /// The macros among the flags that cause it. If none, other targets lack it.
  std::vector<std::string> Switches;
};

/// Objects by their type, for which the address of AnalysisKey stands.
using Analyses = std::map<const char *, std::shared_ptr<const void>>;
template <class Analysis> inline char AnalysisKey = 0;

struct PassSummary {
  /// What the user's files were parsed for, and what the libraries were.
  PassTarget Target, Libraries;
  /// What it stands for, as a mask and spelt out.
  TargetMask Covered = 0;
  ArchSet Archs;
  bool ForHost = false;

  /// The errors that nothing explains, those that a target's lack does, and
  /// those that break the build in another way.
  std::vector<LostCode> Lost;
  std::vector<Absence> Absences;
  std::vector<BuildError> BuildErrors;
  /// The lines of all three.
  std::set<LineId> LostLines;
  bool HeaderWasMissing = false;
  /// Set only where code was lost: the targets for which the libraries that it
  /// uses read differently, those for which the user's code does, and whether
  /// that has a function for the host alone.
  TargetMask OtherLibraries = 0, OtherCode = 0;
  bool HasHostCode = false;
  /// Whether nvcc is known to fail on it.
  bool IsBroken = false;
  /// The lines that it cannot judge for some supported releases, as those take
  /// other branches. One with no path may matter in any function.
  std::map<LineId, ReleaseMask> OpenReleases;
  /// The #error or static_assert by which the code turns these targets down.
  std::optional<LostCode> RefusedBy;

  /// See Pass::keep.
  Analyses Kept;

  bool losesLine(const LostCode &Error) const {
    return LostLines.contains(Error.line());
  }

  /// Throws unless a check that runs has named \p Facts in its KeepFacts.
  template <class Facts> const Facts &facts() const {
    return *static_cast<const Facts *>(Kept.at(&AnalysisKey<Facts>).get());
  }
};

} // namespace cudalint
