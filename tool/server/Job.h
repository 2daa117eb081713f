// Lints one document in other processes, again and again.
//
//   server --fork--> parses up to the document's first code, and pauses
//                       |--fork--> a run on the text as it was
//                       |--fork--> a run on the text after an edit ...
//
// So the headers are parsed once, and an edit costs only what follows them. A
// run that an edit overtakes is ended, and all that it allocated goes with it.
#pragma once

#include "tool/linter/Linter.h"
#include "tool/server/Channel.h"

namespace cudalint {

/// What a run knows of its document so far.
struct Results {
  std::vector<Finding> Findings;
  /// The targets that these stand for. Empty once the run is done.
  std::optional<TargetSet> Partly;
  Status State = Status::Checked;
  std::vector<Reason> Reasons;
  std::set<std::string> FilesRead;
  std::vector<KernelSupport> Kernels;
  std::map<LineId, TargetSet> Branches;

  static Results failed(Reason Why) {
    return {.State = Status::Failed, .Reasons = {std::move(Why)}};
  }
};

class Job {
public:
  /// Starts a run on the buffer \p Path, in which the user is at \p Cursor.
  Job(Linter &Lint, const std::string &Path, size_t Cursor);
  Job(const Job &) = delete;
  ~Job();

  /// Ends the run, and starts one on \p Text. Returns false if the paused parse
  /// cannot go on with that, or there is none.
  bool resume(const std::string &Text);
  void stopRun();

  /// What to wait on while there is a run, or else -1.
  int descriptor() const { return Run.descriptor(); }
  bool isRunning() const { return Run.isOpen(); }
  /// Whether the paused parse turned out to be gone, so that no run began.
  bool isLost() const { return IsResuming && !isRunning(); }
  /// Reads from descriptor(), and returns the newest results in that.
  std::optional<Results> receive();
  /// Ends a run that is past a limit, and returns that failure.
  std::optional<Results> enforce(const WorkerLimits &Limits);

  /// Waits for those of the ended jobs' processes that have exited.
  static void reap();

private:
  Channel Control, Run;
  bool IsResuming = false;
  pid_t First = -1, Runner = -1;
  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
  std::string FirstText;
  /// Where the parse has paused, and the longest text that it can take.
  size_t PausedAt = 0, Room = 0;
};

} // namespace cudalint
