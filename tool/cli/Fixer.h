// --fix and --diff. Fixes are made in memory and linted again there, so that a
// fix that breaks the parse is dropped before any file is written.
#pragma once

#include "tool/linter/Linter.h"

namespace cudalint {

class Fixer {
public:
  /// \p Latest is what \p Engine has made of \p Files.
  Fixer(Linter &Engine, const std::vector<std::string> &Files, LintRun Latest,
        bool AllowUnsafe)
      : Engine(Engine), Files(Files), Latest(std::move(Latest)),
        AllowUnsafe(AllowUnsafe) {}

  /// Fixes what can be fixed, and returns a report of what is left.
  const Report &fixInMemory();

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

  Linter &Engine;
  const std::vector<std::string> &Files;
  LintRun Latest;
  bool AllowUnsafe;
  std::map<std::string, std::string> Originals;
  std::vector<Fix> Rejected;
  size_t Applied = 0;
};

} // namespace cudalint
