// Knows a finding again after its file has been edited: by its check, its file
// and the text of its line, never by the line's number.
#pragma once

#include "tool/report/Report.h"

namespace cudalint {

/// Sets each finding's fingerprint. \p RootOf gives a file's project, so that
/// they do not depend on where that is checked out.
void addFingerprints(
    Report &Outcome,
    llvm::function_ref<std::string(const std::string &)> RootOf);

/// Gives the leader of a line \p OfLine, and the others fingerprints that
/// derive from it.
void spreadFingerprint(const std::string &OfLine,
                       llvm::MutableArrayRef<Finding> OnLine);

/// The findings that a project has accepted for now.
class Baseline {
public:
  static llvm::Expected<Baseline> load(const std::string &Path);
  /// The text of a baseline at \p Path that accepts all of \p Outcome.
  static std::string textFor(const std::string &Path, Report Outcome);

  /// Each entry takes away one check's findings on one line at most.
  void subtractFrom(Report &Outcome) const;

  struct Entry {
    std::string Path, Check, Source;
    /// A hash of the lines around it, which tells equal lines apart.
    std::string Context;

    auto operator<=>(const Entry &) const = default;
  };

private:
  std::string Folder;
  std::multiset<Entry> Entries;
};

} // namespace cudalint
