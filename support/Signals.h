// Turns Ctrl-C and its kin into an exception, since a signal unwinds no stack:
// programs and workers are then stopped, temporary folders are removed, and no
// file is left half written.
#pragma once

#include <array>
#include <csignal>
#include <exception>

namespace cudalint {

struct Interrupted : std::exception {};

/// While one lives, signals are only noted. Its end restores the handlers that
/// it found and raises a noted signal, so a shell sees the program die of it.
/// They may nest, within one thread.
class DeferInterrupts {
public:
  DeferInterrupts();
  ~DeferInterrupts();
  DeferInterrupts(const DeferInterrupts &) = delete;
  DeferInterrupts &operator=(const DeferInterrupts &) = delete;

private:
  static constexpr std::array Signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT,
                                      SIGPIPE};
  std::array<struct sigaction, Signals.size()> OuterActions;
  pid_t OuterProcess;
};

/// Whether a signal was noted. Not in a forked worker, which its parent stops.
bool isInterrupted();

/// If the noted signal is SIGTERM, forgets it and returns true. The caller then
/// ends the program in its own way.
bool acceptTermination();

/// Throws Interrupted if a signal was noted.
void stopIfInterrupted();

} // namespace cudalint
