// Which other targets one pass stands for: those for which nothing that the
// file reaches would read differently.
//
//   ArchTracker's regions -+- in the user's code: ArchNumbers, UnreachedCode
//                          +- in libraries: Footprint (Dependencies, Fallbacks)
#pragma once

#include "tool/passes/Parser.h"
#include "tool/passes/coverage/Footprint.h"

namespace cudalint {

/// Text that a pass has read in one way only, and leaves to skims.
struct Skimmed {
  TargetMask Targets;
  Location First, Last;

  bool contains(const Location &Where) const {
    return First <= Where && Where <= Last;
  }
};

TargetMask targetsOf(llvm::ArrayRef<Skimmed> Texts);

class Coverage {
public:
  /// For a skim, \p Sought is what the passes have left to it.
  Coverage(Pass &P, const Parse &Parsed, const TargetSpace &Space,
           llvm::ArrayRef<Skimmed> Sought = {})
      : P(P), Parsed(Parsed), Space(Space), Sought(Sought) {}

  /// The differences that set targets of \p Candidates apart from this pass. No
  /// target is named twice. With \p Left, unreached code sets none apart, and
  /// is added to that.
  std::vector<Difference> differences(TargetMask Candidates,
                                      std::vector<Skimmed> *Left = nullptr);

  /// The targets that need libraries of their own for the code of this pass.
  TargetMask inLibraries();
  /// Those for which any part of the libraries that it uses reads differently.
  TargetMask strictlyInLibraries() const;

  /// The uses in libraries that some of \p Targets have a fallback for.
  llvm::DenseSet<const clang::Stmt *> replacedOn(TargetMask Targets) const;

private:
  Footprint &footprint();

  Pass &P;
  const Parse &Parsed;
  const TargetSpace &Space;
  llvm::ArrayRef<Skimmed> Sought;
  std::optional<Footprint> Used;
};

} // namespace cudalint
