// Decides which files to parse for those that were asked for. Sources come
// first. A header that none of them includes is checked through the project's
// other sources that do, or else alone.
#pragma once

#include "tool/passes/UnitResult.h"
#include "tool/project/Project.h"
#include "tool/report/Report.h"

namespace cudalint {

struct ScheduleOptions {
  Shard Part;
  /// Whether files that were not asked for may be parsed for a header's sake.
  bool ThroughIncluders = true;
  /// Whether one of those is enough, as it is while a header is edited.
  bool TakesOneIncluder = false;
};

using ResultHandler = llvm::function_ref<void(const Unit &, UnitResult)>;

class Schedule {
public:
  using BatchRunner =
      llvm::function_ref<void(llvm::ArrayRef<const Unit *>, ResultHandler)>;

  Schedule(Project &Sources, const std::vector<std::string> &Files,
           const ScheduleOptions &Options, BatchRunner RunBatch);

  /// Lints the files. What one batch has read decides the next.
  void lint();

  /// Fails those that have no result yet.
  void abandon();
  bool IsAbandoned = false;

  bool isAsked(const std::string &File) const { return Asked.contains(File); }

  /// Of the files that were asked for and are in this shard. Each is as well
  /// checked as the best parse that read it.
  std::vector<FileStatus> statuses() const;

  std::map<std::string, UnitResult> Results;
  Shard Part;

private:
  const Unit *unit(const std::string &File);
  bool canCheck(const Unit &Includer, const std::string &Header) const;
  bool hasCuda(const std::string &Header, const Unit &Includer) const;
  std::set<std::string> outermost(const std::set<std::string> &Files) const;
  void keepShare();
  void lintIncluders(std::set<std::string> Candidates);
  void lintHeadersAlone();
  void lintAll(const std::set<std::string> &Files);
  void noteReading(const std::string &File, const Unit &Parsed,
                   const UnitResult &Result);

  Project &Sources;
  BatchRunner RunBatch;
  std::set<std::string> Asked;
  const ScheduleOptions Options;
  /// Those of this shard that are linted by themselves.
  std::set<std::string> Direct;
  /// Those that were asked for, and that no parse has read yet.
  std::set<std::string> Headers;
  /// A header gets one only if it must: that takes a walk over all that it
  /// includes.
  std::map<std::string, Unit> Units;
  /// For each file that was asked for, the best parse that read it for another.
  std::map<std::string, FileStatus> SeenThrough;
};

} // namespace cudalint
