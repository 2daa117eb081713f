// Files in, a report out: all that the command, the plugin and any other front
// end share.
//
//   Schedule  ->  the cache, or Workers running lintUnit  ->  Report
//
// A linter may live long. What it remembers of files lasts until invalidate().
#pragma once

#include "tool/linter/Schedule.h"
#include "tool/linter/Workers.h"
#include "tool/passes/LintUnit.h"
#include "tool/report/Baseline.h"

namespace cudalint {

struct LinterSettings {
  LintOptions Lint;
  StoreSettings Storage;
  /// Empty to parse in this process, with no limit on time or memory.
  std::optional<WorkerLimits> Workers;
  ScheduleOptions Scope;
  std::optional<Baseline> Accepted;
  bool ReportUnusedNolint = false;
  /// False to keep apart the findings that would be shown as one.
  bool Folds = true;
  /// Both write to stderr.
  bool ShowProgress = false, Verbose = false;
};

struct LintRun {
  /// Merged, less what is suppressed or in the baseline.
  Report Outcome;
  /// Of every file that was parsed, asked for or not.
  std::map<std::string, UnitResult> Results;
  /// With LintOptions::WithSupport, those of the files that were asked for.
  std::vector<KernelSupport> Kernels;
  /// SIGTERM ended it, and the files that were left have failed.
  bool WasTerminated = false;
};

class Linter {
public:
  Linter(const Platform &Machine, Project &Sources, LinterSettings Settings)
      : Machine(Machine), Sources(Sources), Settings(std::move(Settings)),
        Shared(this->Settings.Storage, Machine, Sources.files()) {}

  /// A further call parses only what has changed. \p Follower needs a linter
  /// that has no workers.
  LintRun lint(const std::vector<std::string> &Files,
               Editor *Follower = nullptr);

  /// What a report would keep of \p Findings, which were found in \p File.
  std::vector<Finding> reportable(const std::string &File,
                                  std::vector<Finding> Findings);

  /// The sources that \p Outer compiles as it runs. Their buffers stay.
  std::vector<EmbeddedUnit> unitsIn(const Unit &Outer);

  Project &project() { return Sources; }
  const FileSystem &files() const { return Sources.files(); }

  /// Reads \p Buffer in place of the file that has its path.
  void setBuffer(const FileSystem::Text &Buffer);
  void dropBuffer(const std::string &Path);

  /// Says that \p Path was made, changed or removed: a source, a header, a
  /// configuration or a database.
  void invalidate(const std::string &Path);

private:
  void lintUnits(llvm::ArrayRef<const Unit *> Units, ResultHandler Done);
  // In EmbeddedSources.cpp.
  void lintWithEmbedded(llvm::ArrayRef<const Unit *> Units, ResultHandler Done);
  std::vector<EmbeddedUnit> unitsOf(const Unit &Outer, UnitResult &Result);

  Report reportOf(const Schedule &Run) const;
  void forgetResultsWith(const std::string &Path);

  const Platform &Machine;
  Project &Sources;
  const LinterSettings Settings;
  Cache Shared;
  Editor *Client = nullptr;
  /// Units whose worker died or was stopped, by their encoding. The cache keeps
  /// no failure, and these are too slow to meet again unchanged.
  std::map<std::string, UnitResult> Abandoned;
};

} // namespace cudalint
