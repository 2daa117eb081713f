// The commands. Each returns its exit status, or the error that makes it 2.
#pragma once

#include "tool/cli/Options.h"

namespace cudalint {

enum ExitStatus { Clean = 0, HasFindings = 1, CouldNotRun = 2 };

llvm::Expected<ExitStatus> lint(const Options &Given);

void printHelp();
void printChecks();
llvm::Expected<ExitStatus> explain(llvm::ArrayRef<std::string> Names);

} // namespace cudalint
