// The options that steer a run, checked and with their defaults.
#pragma once

#include "tool/cli/Options.h"
#include "tool/linter/Linter.h"

namespace cudalint {

llvm::Expected<LinterSettings> settingsFrom(const Options &Given);

} // namespace cudalint
