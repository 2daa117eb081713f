#include "tool/server/Job.h"

#include "tool/passes/cache/Fields.h"

#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

using llvm::StringRef;

namespace cudalint {

CUDALINT_FIELDS(Results, Findings, Partly, State, Reasons, FilesRead, Kernels,
                Branches)

namespace {

/// From a run to the server.
struct Message {
  pid_t Runner = -1;
  size_t PausedAt = 0, Room = 0;
  std::optional<Results> Found;
};
CUDALINT_FIELDS(Message, Runner, PausedAt, Room, Found)

Results resultsOf(LintRun Done, const std::string &Path) {
  Results Found{std::move(Done.Outcome.Findings)};
  for (FileStatus &File : Done.Outcome.Files) {
    Found.State = File.State;
    Found.Reasons = std::move(File.Reasons);
  }
  for (auto &[File, Result] : Done.Results) {
    Found.FilesRead.merge(Result.UserFiles);
    llvm::append_range(Found.Kernels, Result.Kernels);
    for (const auto &[Line, Targets] : Result.Branches)
      if (Line.first == Path)
        Found.Branches[Line] |= Targets;
  }
  return Found;
}

/// A job as its own processes see it.
struct Worker final : Editor {
  Linter &Lint;
  Channel Control, Run;

  Worker(Linter &Lint, Channel Control, Channel Run)
      : Lint(Lint), Control(std::move(Control)), Run(std::move(Run)) {}

  void tell(const Message &News) const {
    if (!Run.send(encode(News)))
      _exit(0);
  }

  void pause(size_t Read, size_t Room) override {
    tell({-1, Read, Room});
    std::signal(SIGCHLD, SIG_IGN);
    bool IsFirst = true;
    for (; fork() != 0; IsFirst = false) {
      Run = {};
      if (Run = Control.receiveChannel(); !Run.isOpen())
        _exit(0);
    }
    std::signal(SIGCHLD, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    std::optional<std::string> Text;
    while (!IsFirst && !(Text = Run.take()))
      if (!Run.read())
        _exit(0);
    tell({getpid()});
    if (Text)
      Lint.setBuffer(std::make_shared<Source>(Path, std::move(*Text)));
  }

  void passed(std::vector<Finding> Findings, TargetSet Done) override {
    Results Found{Lint.reportable(Path, std::move(Findings)), std::move(Done)};
    tell({getpid(), 0, 0, std::move(Found)});
  }

  void work() {
    Results Found;
    try {
      Found = resultsOf(Lint.lint({Path}, this), Path);
    } catch (const Refusal &Cause) {
      Found = Results::failed({Cause.what(), ReasonKind::BadInput});
    }
    tell({getpid(), 0, 0, std::move(Found)});
  }
};

std::vector<pid_t> Unreaped;

} // namespace

Job::Job(Linter &Lint, const std::string &Path, size_t Cursor)
    : FirstText(Lint.files().bytesOf(Path)) {
  Channel TheirControl, TheirRun;
  std::tie(Control, TheirControl) = Channel::open();
  std::tie(Run, TheirRun) = Channel::open();
  Runner = First = fork();
  if (First < 0)
    throw std::system_error(errno, std::generic_category(),
                            "cannot start a worker");
  if (First > 0)
    return;
  Control = {};
  Run = {};
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::signal(SIGTERM, SIG_DFL);
  Worker Own(Lint, std::move(TheirControl), std::move(TheirRun));
  Own.Path = Path;
  // With no #include, npos + 1 is the start.
  Own.PausesAfter =
      StringRef(FirstText).take_front(Cursor).rfind("#include") + 1;
  runAsWorker([&] { Own.work(); });
}

Job::~Job() {
  stopRun();
  kill(First, SIGTERM);
  Unreaped.push_back(First);
}

void Job::reap() {
  std::erase_if(Unreaped, [](pid_t Process) {
    return waitpid(Process, nullptr, WNOHANG) != 0;
  });
}

/// A run that has not named its process yet ends as it writes, by itself.
void Job::stopRun() {
  if (isRunning() && Runner > 0)
    kill(Runner, SIGTERM);
  Run = {};
  Runner = -1;
  IsResuming = false;
}

bool Job::resume(const std::string &Text) {
  if (!Room || Text.size() > Room ||
      !Text.starts_with(std::string_view(FirstText).substr(0, PausedAt)))
    return false;
  stopRun();
  {
    Channel Theirs;
    std::tie(Run, Theirs) = Channel::open();
    Control.sendChannel(Theirs);
  }
  Start = std::chrono::steady_clock::now();
  IsResuming = true;
  return Run.send(Text);
}

std::optional<Results> Job::receive() {
  std::optional<Results> Newest;
  if (!Run.read())
    Newest = Results::failed(
        {"cudalint crashed on it, or was killed; the next edit tries again",
         ReasonKind::Crashed});
  while (std::optional<std::string> Bytes = Run.take()) {
    Message Next = *decode<Message>(*Bytes);
    Runner = Next.Runner;
    IsResuming = false;
    if (Next.Room)
      std::tie(PausedAt, Room) = std::tie(Next.PausedAt, Next.Room);
    if (Next.Found)
      Newest = std::move(Next.Found);
  }
  if (Newest && !Newest->Partly)
    Run = {};
  return Newest;
}

std::optional<Results> Job::enforce(const WorkerLimits &Limits) {
  std::optional<UnitResult> Failure =
      isRunning() ? failureOver(Limits, Runner, Start) : std::nullopt;
  if (!Failure)
    return std::nullopt;
  stopRun();
  return Results::failed(Failure->Reasons[0]);
}

} // namespace cudalint
