// What the passes of all workers and runs share: ptxas's verdicts and, in
// ../preamble, parsed library headers. The linter keeps whole results here too.
#pragma once

#include "tool/passes/Platform.h"
#include "tool/passes/cache/Inputs.h"
#include "toolkit/Ptxas.h"

namespace cudalint {

class Cache {
public:
  Cache(const StoreSettings &Settings, const Platform &Machine,
        const FileSystem &Files);

  /// As cudalint::askPtxas.
  std::optional<std::vector<PtxVerdict>>
  askPtxas(const std::vector<PtxProbe> &Probes) const;

  const Store Entries;
  InputChecker Checker;
  /// Stands for the toolkit and the system's headers in keys.
  const std::string MachineKey;

private:
  const Platform &Machine;
};

} // namespace cudalint
