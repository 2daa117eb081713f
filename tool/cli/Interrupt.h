// Turns Ctrl-C and its kin into an exception, so that workers and temporary
// files are cleaned up and no source is left half written.
#pragma once

#include <exception>

namespace cudalint {

struct Interrupted : std::exception {};

/// While one lives, signals are only noted. Its end lets a noted one end the
/// program.
class DeferInterrupts {
public:
  DeferInterrupts();
  ~DeferInterrupts();
  DeferInterrupts(const DeferInterrupts &) = delete;
  DeferInterrupts &operator=(const DeferInterrupts &) = delete;
};

/// Throws Interrupted if a signal was noted.
void stopIfInterrupted();

} // namespace cudalint
