// Decides which files to parse for those that were asked for. Sources come
// first. A header that none of them includes is checked through the project's
// other sources that do, or else alone.
#pragma once

#include "support/Signals.h"
#include "tool/cli/RunSettings.h"
#include "tool/passes/LintUnit.h"

namespace cudalint {

class Scheduler {
public:
  Scheduler(const Platform &Machine, Project &Sources, RunSettings Settings)
      : Machine(Machine), Sources(Sources), Settings(std::move(Settings)),
        Shared(this->Settings.Storage, Machine) {}

  void lint(const std::vector<std::string> &Files);

  /// Lints again whatever reads the files of \p Edits, with their new contents.
  /// If any parse is worse for them, they are undone and the result is false.
  bool tryEdits(const Overlay &Edits);

  const Overlay &edits() const { return Settings.Lint.Edited; }

  Report report() const;

  /// Those of the files that were asked for.
  std::vector<KernelSupport> kernels() const;

private:
  Unit *unit(const std::string &File);
  bool canCheck(const Unit &Includer, const std::string &Header) const;
  std::vector<std::string> pendingIn(const Unit &Includer) const;
  void claimJitHeaders(const std::set<std::string> &Files);
  void lintIncluders(std::set<std::string> Candidates);
  void lintHeadersAlone();
  void lintAll(llvm::ArrayRef<std::string> Files);
  void record(const Unit &Source, UnitResult Result);
  std::optional<FileStatus> statusOf(const std::string &File) const;
  bool concernsAsked(const Finding &Fault) const;

  const Platform &Machine;
  Project &Sources;
  RunSettings Settings;
  /// Before the cache, whose temporary folder must go first.
  DeferInterrupts Deferred;
  Cache Shared;
  std::set<std::string> Asked;
  /// Those that were asked for, and that no parse has read yet.
  std::set<std::string> Headers;
  std::map<std::string, Unit> Units;
  std::map<std::string, UnitResult> Results;
  std::map<std::string, std::set<std::string>> SeenThrough;
};

} // namespace cudalint
