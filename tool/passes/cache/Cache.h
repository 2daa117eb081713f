// What earlier runs and other workers have worked out: whole results, ptxas's
// verdicts and, in ../preamble, parsed library headers.
#pragma once

#include "tool/passes/Dialect.h"
#include "tool/passes/LintOptions.h"
#include "tool/passes/UnitResult.h"
#include "tool/passes/cache/Inputs.h"

namespace cudalint {

class Cache {
public:
  Cache(const StoreSettings &Settings, const Platform &Machine);

  std::optional<UnitResult> findResult(const Unit &File,
                                       const LintOptions &Options);
  void keepResult(const Unit &File, const LintOptions &Options,
                  const Inputs &Read, const UnitResult &Result) const;

  /// As cudalint::askPtxas.
  std::optional<std::vector<PtxVerdict>>
  askPtxas(const std::vector<PtxProbe> &Probes) const;

  const Store Entries;
  InputChecker Disk{Entries};
  /// Stands for the toolkit and the system's headers in keys.
  const std::string MachineKey;

private:
  std::string resultKey(const Unit &File, const LintOptions &Options) const;

  const Platform &Machine;
};

} // namespace cudalint
