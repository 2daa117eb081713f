#include "tool/cli/Workers.h"

#include "tool/cli/Wire.h"

#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <list>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace cudalint {
namespace {

/// Clang recurses as deep as the code nests.
constexpr std::optional<unsigned> StackBytes = 512 << 20;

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
      serve(Work, Pipe[1]);
    close(Pipe[1]);
    Output = Pipe[0];
  }

  /// Reads what has arrived. False once the worker has said all.
  bool receive() {
    char Buffer[65536];
    ssize_t Count = read(Output, Buffer, sizeof Buffer);
    if (Count > 0)
      Received.append(Buffer, Count);
    return Count > 0;
  }

  UnitResult finish() {
    close(Output);
    int Status = 0;
    waitpid(Process, &Status, 0);
    if (std::optional<UnitResult> Result = decode(Received))
      return std::move(*Result);
    return UnitResult::failed(
        std::string("cudalint crashed on it (") +
        (WIFSIGNALED(Status) ? strsignal(WTERMSIG(Status)) : "no result") +
        "); please report this with the file");
  }

  size_t Job;
  int Output = -1;

private:
  [[noreturn]] void serve(llvm::function_ref<UnitResult(size_t)> Work,
                          int Pipe) const {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    llvm::thread(StackBytes, [&] {
      llvm::raw_fd_ostream(Pipe, /*shouldClose=*/true) << encode(Work(Job));
    }).join();
    _exit(0);
  }

  pid_t Process = -1;
  std::string Received;
};

} // namespace

void runInWorkers(size_t Count, const WorkerLimits &Limits,
                  llvm::function_ref<UnitResult(size_t)> Work,
                  llvm::function_ref<void(size_t, UnitResult)> Done) {
  std::list<Worker> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    while (Next < Count && Running.size() < Limits.Parallel)
      Running.emplace_back(Next++, Work);
    std::vector<pollfd> Pipes;
    for (const Worker &Busy : Running)
      Pipes.push_back({Busy.Output, POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), -1);
    auto Pipe = Pipes.begin();
    Running.remove_if([&](Worker &Busy) {
      if (!(Pipe++)->revents || Busy.receive())
        return false;
      Done(Busy.Job, Busy.finish());
      return true;
    });
  }
}

} // namespace cudalint
