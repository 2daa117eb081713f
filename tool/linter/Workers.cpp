#include "tool/linter/Workers.h"

#include "support/Signals.h"
#include "tool/passes/cache/Fields.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"

#include <fcntl.h>
#include <list>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace cudalint {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int OutOfMemoryStatus = 3;
constexpr int PollMilliseconds = 100;

/// What a worker needs on the heaviest files that we have measured.
constexpr uint64_t HeavyWorkerBytes = uint64_t(2) << 30;

/// The number after \p Label in one of Linux's files on memory.
std::optional<uint64_t> numberIn(const std::string &Path,
                                 llvm::StringRef Label = "") {
  std::string Text = readFile(Path).value_or("");
  llvm::StringRef Rest = llvm::StringRef(Text).split(Label).second.ltrim();
  uint64_t Number = 0;
  return Rest.consumeInteger(10, Number) ? std::nullopt : std::optional(Number);
}

/// Clang recurses as deep as the code nests. A stack counts against `ulimit -v`
/// even while it is untouched.
unsigned stackBytes() {
  rlimit AddressSpace{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &AddressSpace);
  return std::min<rlim_t>(512 << 20, AddressSpace.rlim_cur / 16);
}

class Worker {
public:
  Worker(size_t Job, llvm::function_ref<UnitResult(size_t)> Work) : Job(Job) {
    int Pipe[2];
    llvm::outs().flush();
    Process = pipe2(Pipe, O_CLOEXEC) == 0 ? fork() : -1;
    if (Process < 0)
      throw std::system_error(errno, std::generic_category(),
                              "cannot start a worker");
    if (Process == 0)
      runAsWorker([&] {
        llvm::raw_fd_ostream(Pipe[1], /*shouldClose=*/true)
            << encode(Work(Job));
      });
    close(Pipe[1]);
    Output = Pipe[0];
  }
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;

  ~Worker() {
    close(Output);
    if (Process <= 0)
      return;
    kill(Process, SIGKILL);
    waitpid(Process, nullptr, 0);
  }

  /// Reads what has arrived. Empty until the worker has said all.
  std::optional<UnitResult> receive() {
    char Buffer[65536];
    if (ssize_t Count = read(Output, Buffer, sizeof Buffer); Count > 0) {
      Received.append(Buffer, Count);
      return std::nullopt;
    }
    int Status = 0;
    waitpid(std::exchange(Process, -1), &Status, 0);
    if (std::optional<UnitResult> Result = decode<UnitResult>(Received))
      return Result;
    if (WIFEXITED(Status) && WEXITSTATUS(Status) == OutOfMemoryStatus)
      return UnitResult::failed(ReasonKind::OverLimit,
                                "cudalint ran out of memory on it");
    if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGKILL)
      return UnitResult::failed(
          ReasonKind::Crashed,
          "its worker was killed, perhaps for lack of memory; try a lower -j");
    return UnitResult::failed(
        ReasonKind::Crashed,
        std::string("cudalint crashed on it (") +
            (WIFSIGNALED(Status) ? strsignal(WTERMSIG(Status)) : "no result") +
            "); please report this with the file");
  }

  std::optional<UnitResult> enforce(const WorkerLimits &Limits) const {
    return failureOver(Limits, Process, Start);
  }

  size_t Job;
  int Output = -1;

private:
  pid_t Process = -1;
  Clock::time_point Start = Clock::now();
  std::string Received;
};

} // namespace

void runAsWorker(llvm::function_ref<void()> Work) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Under `ulimit -f`, the cache's write then fails as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  std::set_new_handler([] { _exit(OutOfMemoryStatus); });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemoryStatus); });
  llvm::thread(std::optional(stackBytes()), Work).join();
  _exit(0);
}

std::optional<UnitResult> failureOver(const WorkerLimits &Limits, pid_t Process,
                                      Clock::time_point Start) {
  if (Clock::now() - Start > std::chrono::seconds(Limits.Seconds))
    return UnitResult::failed(ReasonKind::OverLimit,
                              "it took longer than " +
                                  std::to_string(Limits.Seconds) +
                                  " s; raise --timeout");
  if (numberIn("/proc/" + std::to_string(Process) + "/status", "VmRSS:") >
      Limits.MemoryBytes >> 10)
    return UnitResult::failed(ReasonKind::OverLimit,
                              "it needed more than " +
                                  std::to_string(Limits.MemoryBytes >> 20) +
                                  " MiB of memory; raise --max-memory");
  return std::nullopt;
}

unsigned affordableWorkers() {
  uint64_t Free =
      numberIn("/proc/meminfo", "MemAvailable:").value_or(UINT64_MAX) << 10;
  for (const char *Limit : {"/sys/fs/cgroup/memory.max",
                            "/sys/fs/cgroup/memory/memory.limit_in_bytes"})
    Free = std::min(Free, numberIn(Limit).value_or(Free));
  return std::clamp<uint64_t>(
      Free / HeavyWorkerBytes, 1,
      llvm::hardware_concurrency().compute_thread_count());
}

void runInWorkers(size_t Count, const WorkerLimits &Limits,
                  llvm::function_ref<UnitResult(size_t)> Work,
                  llvm::function_ref<void(size_t, UnitResult)> Done,
                  llvm::function_ref<void()> Tick) {
  std::list<Worker> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    while (Next < Count && Running.size() < Limits.Parallel)
      Running.emplace_back(Next++, Work);
    std::vector<pollfd> Pipes;
    for (const Worker &Busy : Running)
      Pipes.push_back({Busy.Output, POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), PollMilliseconds);
    stopIfInterrupted();
    Tick();
    auto Pipe = Pipes.begin();
    Running.remove_if([&](Worker &Busy) {
      std::optional<UnitResult> Result =
          (Pipe++)->revents ? Busy.receive() : Busy.enforce(Limits);
      if (Result)
        Done(Busy.Job, std::move(*Result));
      return Result.has_value();
    });
  }
}

} // namespace cudalint
