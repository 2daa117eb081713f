// The steps that the commands on source files are made of.
#pragma once

#include "tool/cli/Commands.h"
#include "tool/linter/Linter.h"

namespace cudalint {

struct Workspace {
  Platform Machine;
  Project Sources;
  /// Those that the paths name, after --changed-since and --with-includers.
  std::vector<std::string> Files;

  static Workspace open(const Options &Given);
};

/// Applies the fixes of \p First, or prints them as a patch. Returns a report
/// of what the files on the disk then hold.
Report fix(const Options &Given, Linter &Lint,
           const std::vector<std::string> &Files, const LintRun &First);

/// Writes to --output's file if there is one, and else to stdout.
void writeOutput(const Options &Given,
                 llvm::function_ref<void(llvm::raw_ostream &)> Write);

StoreSettings storageOf(const Options &Given);

/// Says on stderr what of the build files could not be followed.
void warnOf(const BuildFiles &Builds);

} // namespace cudalint
