// Decides which files to parse for those that were asked for. Sources come
// first. A header that none of them includes is checked through the project's
// other sources that do, or else alone.
#pragma once

#include "tool/passes/UnitResult.h"
#include "tool/project/Project.h"
#include "tool/report/Report.h"

namespace cudalint {

/// One machine's part of a run.
struct Shard {
  /// From 0.
  unsigned Index = 0, Count = 1;

  /// Reads "K/N", in which K counts from 1.
  static llvm::Expected<Shard> parse(llvm::StringRef Text);

  /// This shard's part of \p Files. The parts depend on the files' paths and
  /// contents alone, and cost about the same. A header goes with the first file
  /// that includes it.
  std::set<std::string> select(const std::vector<const Unit *> &Files,
                               const FileSystem &Texts) const;
};

/// A rough measure of the time that a file takes to lint.
uint64_t costOf(const Unit &File, const FileSystem &Texts);

struct ScheduleOptions {
  Shard Part;
  /// Whether files that were not asked for may be parsed for a header's sake.
  bool ThroughIncluders = true;
};

using ResultHandler = llvm::function_ref<void(const Unit &, UnitResult)>;

class Schedule {
public:
  using BatchRunner =
      llvm::function_ref<void(llvm::ArrayRef<const Unit *>, ResultHandler)>;

  /// Lints \p Files. What one batch has read decides the next.
  Schedule(Project &Sources, const std::vector<std::string> &Files,
           const ScheduleOptions &Options, BatchRunner RunBatch);

  bool isAsked(const std::string &File) const { return Asked.contains(File); }

  /// Of the files that were asked for and are in this shard. Each is as well
  /// checked as the best parse that read it.
  std::vector<FileStatus> statuses() const;

  std::map<std::string, Unit> Units;
  std::map<std::string, UnitResult> Results;

private:
  Unit *unit(const std::string &File);
  bool canCheck(const Unit &Includer, const std::string &Header) const;
  std::vector<std::string> pendingIn(const Unit &Includer) const;
  void claimHeaders(const std::set<std::string> &Files);
  void lintIncluders(std::set<std::string> Candidates);
  void lintHeadersAlone();
  void lintAll(const std::set<std::string> &Files);

  Project &Sources;
  BatchRunner RunBatch;
  std::set<std::string> Asked;
  /// Those that were asked for, and that no parse has read yet.
  std::set<std::string> Headers;
  std::map<std::string, std::set<std::string>> SeenThrough;
};

} // namespace cudalint
