// --fix and --diff. Fixes are made in memory and linted again there, so that a
// fix that breaks the parse is dropped before any file is written.
#pragma once

#include "tool/cli/Schedule.h"

namespace cudalint {

class Fixer {
public:
  Fixer(Scheduler &Run, bool AllowUnsafe)
      : Run(Run), AllowUnsafe(AllowUnsafe) {}

  /// Fixes what can be fixed. Afterwards the run's report shows what is left.
  void fixInMemory();

  void writeDiffs(llvm::raw_ostream &Out) const;

  /// Replaces each fixed file atomically. A file that cannot be written, or
  /// that has changed since it was read, is left as it is and named in the
  /// error.
  llvm::Error save() const;

  size_t fixCount() const { return Applied; }
  size_t fileCount() const { return Originals.size(); }

private:
  /// For each file, the fixes that can be applied together.
  std::map<std::string, std::vector<Fix>> choose();
  bool tryFixes(const std::map<std::string, std::vector<Fix>> &Fixes);
  std::string textOf(const std::string &Path) const;

  Scheduler &Run;
  bool AllowUnsafe;
  Overlay Originals;
  std::vector<Fix> Rejected;
  size_t Applied = 0;
};

} // namespace cudalint
