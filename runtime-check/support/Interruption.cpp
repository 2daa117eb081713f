#include "runtime-check/support/Interruption.h"

#include "support/Process.h"

#include <atomic>
#include <csignal>
#include <semaphore.h>

namespace fs = std::filesystem;

namespace cudalint::runtime {
namespace {

constexpr int EndingSignals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

// All that a signal handler may touch.
std::atomic<int> Caught = 0;
sem_t WakeUp;

void wakeWatcher(int Signal) {
  Caught = Signal;
  sem_post(&WakeUp);
}

/// A signal that is ignored, as under nohup, stays so.
void handleSignals(void (*Handler)(int)) {
  for (int Signal : EndingSignals)
    if (std::signal(Signal, Handler) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
}

/// A program that is dying may still add a file.
void removeInSpiteOfWriters(const fs::path &Folder) {
  std::error_code Error;
  for (int Attempt = 0; Attempt < 100; ++Attempt) {
    fs::remove_all(Folder, Error);
    if (!Error)
      return;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

void watch(const fs::path &Scratch) {
  while (sem_wait(&WakeUp) != 0)
    continue;
  if (!Caught)
    return;
  killProgramsForExit();
  removeInSpiteOfWriters(Scratch);
  // A shell stops its script only if the command died of the signal.
  handleSignals(SIG_DFL);
  std::raise(Caught);
}

} // namespace

TidyOnInterruption::TidyOnInterruption() {
  fs::path Folder = (Scratch / "").parent_path();
  setenv("TMPDIR", Folder.c_str(), /*replace=*/1);
  sem_init(&WakeUp, /*pshared=*/0, 0);
  handleSignals(wakeWatcher);
  Watcher = std::thread(watch, Folder);
}

TidyOnInterruption::~TidyOnInterruption() {
  sem_post(&WakeUp);
  Watcher.join();
  handleSignals(SIG_DFL);
}

} // namespace cudalint::runtime
