// What the commands on source files begin and end with.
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

LinterSettings settingsFrom(const Options &Given);

/// Writes to --output's file if there is one, and else to stdout.
void writeOutput(const Options &Given,
                 llvm::function_ref<void(llvm::raw_ostream &)> Write);

} // namespace cudalint
