// Programs run in process groups of their own, which Ctrl-C does not reach, and
// a signal unwinds no stack. So an interrupted command must tidy up by itself.
#pragma once

#include "runtime-check/support/Files.h"

#include <thread>

namespace cudalint::runtime {

/// While this lives, a signal that ends the process first kills the programs
/// that it started, and removes its temporary files and theirs. Make one,
/// before any thread.
class TidyOnInterruption {
public:
  TidyOnInterruption();
  ~TidyOnInterruption();

private:
  /// Becomes TMPDIR.
  TemporaryFolder Scratch;
  std::thread Watcher;
};

} // namespace cudalint::runtime
