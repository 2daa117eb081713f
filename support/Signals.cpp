#include "support/Signals.h"

#include <atomic>
#include <unistd.h>

namespace cudalint {

static std::atomic<int> Noted = 0;
static std::atomic<pid_t> DeferringProcess = 0;

DeferInterrupts::DeferInterrupts()
    : OuterProcess(DeferringProcess.exchange(getpid())) {
  struct sigaction Note{};
  Note.sa_handler = [](int Signal) { Noted = Signal; };
  Note.sa_flags = SA_RESTART;
  for (size_t I = 0; I < Signals.size(); ++I) {
    sigaction(Signals[I], nullptr, &OuterActions[I]);
    // One that is ignored, as under nohup, stays so.
    if (OuterActions[I].sa_handler != SIG_IGN)
      sigaction(Signals[I], &Note, nullptr);
  }
}

DeferInterrupts::~DeferInterrupts() {
  for (size_t I = 0; I < Signals.size(); ++I)
    sigaction(Signals[I], &OuterActions[I], nullptr);
  DeferringProcess = OuterProcess;
  if (int Signal = Noted.exchange(0))
    std::raise(Signal);
}

bool isInterrupted() { return Noted && DeferringProcess == getpid(); }

bool acceptTermination() {
  int Expected = SIGTERM;
  return Noted.compare_exchange_strong(Expected, 0);
}

void stopIfInterrupted() {
  if (isInterrupted())
    throw Interrupted();
}

} // namespace cudalint
