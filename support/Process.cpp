#include "support/Process.h"

#include "support/Signals.h"
#include "support/Text.h"

#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace cudalint {
namespace {

using Clock = std::chrono::steady_clock;

/// Output past this is read and dropped, so that a runaway cannot fill memory.
constexpr size_t MaxCapturedBytes = 256 << 20;

[[noreturn]] void becomeProgram(Command What, int Output, int Errors) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(Output, STDOUT_FILENO);
  dup2(Errors, STDERR_FILENO);
  for (std::string &Setting : What.Environment)
    putenv(Setting.data());
  if (What.Directory.empty() || chdir(What.Directory.c_str()) == 0)
    replaceProcess(What.Arguments);
  dprintf(STDERR_FILENO, "cannot run %s: %s\n", What.Arguments[0].c_str(),
          std::strerror(errno));
  _exit(127);
}

/// The child's status, once both pipes are read to their ends and it has
/// exited. Empty if the deadline or a signal came first.
std::optional<int> await(pid_t Child, std::array<pollfd, 2> Pipes,
                         std::array<std::string *, 2> Texts,
                         Clock::time_point Deadline) {
  std::array<char, 65536> Buffer;
  for (;;) {
    bool AreOpen = Pipes[0].fd >= 0 || Pipes[1].fd >= 0;
    if (int Status = 0; !AreOpen && waitpid(Child, &Status, WNOHANG) != 0)
      return Status;
    auto Left =
        std::chrono::ceil<std::chrono::milliseconds>(Deadline - Clock::now());
    if (isInterrupted() || Left.count() <= 0)
      return std::nullopt;
    if (!AreOpen)
      usleep(200); // A program can close its output and still hang.
    else if (poll(Pipes.data(), 2, std::min<long>(Left.count(), 100)) > 0)
      for (size_t I = 0; I < Pipes.size(); ++I) {
        if (!Pipes[I].revents)
          continue;
        ssize_t Count = read(Pipes[I].fd, Buffer.data(), Buffer.size());
        if (Count <= 0)
          Pipes[I].fd = -1;
        else if (Texts[I]->size() < MaxCapturedBytes)
          Texts[I]->append(Buffer.data(), Count);
      }
  }
}

} // namespace

std::string ProcessResult::describeEnd() const {
  if (TimedOut)
    return "timed out";
  if (Signal)
    return std::string("was killed by a signal (") + strsignal(Signal) + ")";
  return "exited with status " + std::to_string(ExitCode);
}

ProcessResult run(const Command &What) {
  ProcessResult Result;
  int Output[2] = {-1, -1}, Errors[2] = {-1, -1};
  pid_t Child = -1;
  if (pipe2(Output, O_CLOEXEC) == 0 && pipe2(Errors, O_CLOEXEC) == 0)
    Child = fork();
  if (Child == 0)
    becomeProgram(What, Output[1], Errors[1]);
  if (Child < 0)
    Result = {.ExitCode = 127, .Errors = std::strerror(errno)};
  close(Output[1]);
  close(Errors[1]);

  if (Child > 0) {
    std::optional<int> Status =
        await(Child, {{{Output[0], POLLIN, 0}, {Errors[0], POLLIN, 0}}},
              {&Result.Output, &Result.Errors}, Clock::now() + What.TimeLimit);
    if (!Status) {
      Result.TimedOut = true;
      kill(Child, SIGKILL); // It may not have made its group yet.
      kill(-Child, SIGKILL);
      waitpid(Child, nullptr, 0);
    } else if (WIFEXITED(*Status)) {
      Result.ExitCode = WEXITSTATUS(*Status);
    } else {
      Result.Signal = WTERMSIG(*Status);
    }
  }
  close(Output[0]);
  close(Errors[0]);
  stopIfInterrupted();
  return Result;
}

void replaceProcess(std::vector<std::string> Arguments) {
  std::vector<char *> Pointers(Arguments.size() + 1);
  std::ranges::transform(Arguments, Pointers.begin(),
                         [](std::string &Word) { return Word.data(); });
  execvp(Pointers[0], Pointers.data());
}

bool isExecutable(const fs::path &Path) {
  std::error_code Error;
  return fs::is_regular_file(Path, Error) && access(Path.c_str(), X_OK) == 0;
}

std::vector<fs::path> findAllOnPath(const std::string &Name) {
  std::vector<fs::path> Found;
  for (const std::string &Folder : split(environment("PATH"), ":"))
    if (fs::path Program = fs::path(Folder) / Name; isExecutable(Program))
      Found.push_back(Program);
  return Found;
}

fs::path ownExecutable() {
  std::error_code Error;
  return fs::read_symlink("/proc/self/exe", Error);
}

} // namespace cudalint
