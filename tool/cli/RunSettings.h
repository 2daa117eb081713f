// The options that steer a run, checked and with their defaults.
#pragma once

#include "tool/cli/Options.h"
#include "tool/cli/Scope.h"
#include "tool/cli/Workers.h"
#include "tool/passes/LintOptions.h"
#include "tool/passes/cache/Store.h"
#include "tool/report/Baseline.h"

namespace cudalint {

struct RunSettings {
  LintOptions Lint;
  WorkerLimits Limits;
  StoreSettings Storage;
  bool Verbose = false;
  bool ReportUnusedNolint = false;
  Shard Part;
  std::optional<Baseline> Accepted;
};

llvm::Expected<RunSettings> settingsFrom(const Options &Given);

} // namespace cudalint
