// What the commands on source files begin and end with.
#pragma once

#include "tool/cli/Commands.h"
#include "tool/passes/Platform.h"
#include "tool/report/Report.h"

namespace cudalint {

struct Workspace {
  Platform Machine;
  Project Sources;
  /// Those that the paths name, after --changed-since and --with-includers.
  std::vector<std::string> Files;

  static llvm::Expected<Workspace> open(const Options &Given);
};

/// Writes to --output's file if there is one, and else to stdout.
llvm::Error writeOutput(const Options &Given,
                        llvm::function_ref<void(llvm::raw_ostream &)> Write);

/// Prints the summary.
ExitStatus conclude(const Report &Outcome, const Options &Given);

} // namespace cudalint
