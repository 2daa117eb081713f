// Programs run in process groups of their own, which Ctrl-C does not reach, and
// a compiler that is killed leaves its temporary files behind.
#pragma once

#include "support/Files.h"
#include "support/Signals.h"

#include <cstdlib>

namespace cudalint::runtime {

/// While this lives, a signal first stops the programs that run, and their
/// temporary files go with it. Make one, before any thread.
class TidyUp {
public:
  TidyUp() { setenv("TMPDIR", Scratch.path().c_str(), /*replace=*/1); }

private:
  DeferInterrupts UntilRemoved;
  TemporaryFolder Scratch;
};

} // namespace cudalint::runtime
