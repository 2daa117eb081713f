#include "tool/cli/Interrupt.h"

#include <csignal>
#include <initializer_list>

namespace cudalint {

static volatile sig_atomic_t Noted = 0;

static void note(int Signal) { Noted = Signal; }

static void handleWith(void (*Handler)(int)) {
  for (int Signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE})
    // As under nohup.
    if (std::signal(Signal, Handler) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
}

DeferInterrupts::DeferInterrupts() { handleWith(note); }

DeferInterrupts::~DeferInterrupts() {
  handleWith(SIG_DFL);
  if (Noted)
    std::raise(Noted);
}

void stopIfInterrupted() {
  if (Noted)
    throw Interrupted();
}

} // namespace cudalint
