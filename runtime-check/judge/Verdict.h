// One cell of the result's table.
#pragma once

#include <string>

namespace cudalint::runtime {

enum class Status {
  /// This architecture's build has no such kernel.
  Absent,
  CompiledOnly,
  Passed,
  Failed,
  /// It traps on purpose on this architecture.
  Unsupported,
  NeedsSpec,
  /// This machine could not run it.
  NotRun,
};

struct Verdict {
  Status Is = Status::Absent;
  std::string Detail, Log;

  bool operator==(const Verdict &) const = default;
};

} // namespace cudalint::runtime
