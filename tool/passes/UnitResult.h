// What linting one file came to.
#pragma once

#include "analysis/Embedded.h"
#include "analysis/device/Support.h"
#include "analysis/host/UntestedWays.h"
#include "checks/Finding.h"

namespace cudalint {

/// Reasons of one kind past this many say nothing new.
constexpr int MaxReasonsOfAKind = 3;

struct TargetSet {
  ArchSet Archs;
  bool HasHost = false;

  TargetSet &operator|=(const TargetSet &More) {
    return *this = {unite(Archs, More.Archs), HasHost || More.HasHost};
  }
};

struct UnitResult {
  Status State = Status::Checked;
  std::vector<Reason> Reasons;
  /// Not yet suppressed, folded or merged.
  std::vector<Finding> Findings;
  /// The user's files that the parser read.
  std::set<std::string> UserFiles;
  /// Those of them whose CUDA code no pass compiled.
  std::map<std::string, Reason> SwitchedOff;
  /// The guessed switches that may have kept a fault from a pass.
  std::set<std::string> HidingSwitches;
  /// Under such guesses, the first and the last line of each branch that a pass
  /// did not take.
  std::map<std::string, std::set<std::pair<unsigned, unsigned>>> SkippedLines;
  /// The passes stopped, as the unit needs KeepsLibraryTemplates for a class in
  /// this file.
  std::optional<std::string> LacksBodies;
  /// The most that any pass met in the user's code.
  size_t ParseErrors = 0;
  /// One of them is about an expression that Clang does not take as constant.
  bool MissesConstant = false;
  /// See findUnknownMacros.
  std::set<std::string> UnknownMacros;
  /// Which passes ran, and why: for --verbose.
  std::vector<std::string> Trace;

  std::vector<KernelSupport> Kernels;
  /// The targets that take each branch of a guard, by its directive's line.
  std::map<LineId, TargetSet> Branches;
  std::vector<KernelVerdict> Verdicts;
  /// For those of Unit::WantsCallsOf that it calls.
  std::map<std::string, UntestedWays> Calls;
  /// The sources that it compiles as it runs, which are yet to be linted.
  std::vector<EmbeddedSource> Embedded;

  bool has(ReasonKind Kind) const {
    return std::ranges::count(Reasons, Kind, &Reason::Kind);
  }

  /// Makes the file partial at best.
  void addReason(ReasonKind Kind, std::string Text) {
    State = std::max(State, Status::Partial);
    if (Reason New{std::move(Text), Kind}; !std::ranges::count(Reasons, New))
      Reasons.push_back(std::move(New));
  }

  /// Notes that a parse read \p Files, and had \p Off of them switched off.
  void addFiles(const std::set<std::string> &Files,
                const std::map<std::string, Reason> &Off) {
    for (const std::string &File : Files)
      if (bool IsNew = UserFiles.insert(File).second; !Off.contains(File))
        SwitchedOff.erase(File);
      else if (IsNew)
        SwitchedOff[File] = Off.at(File);
  }

  void addBranches(const UnitResult &Part) {
    for (const auto &[Line, Targets] : Part.Branches)
      Branches[Line] |= Targets;
  }

  void fail(ReasonKind Kind, std::string Text) {
    addReason(Kind, std::move(Text));
    State = Status::Failed;
  }

  static UnitResult failed(ReasonKind Kind, std::string Text) {
    return {Status::Failed, {{std::move(Text), Kind}}};
  }
};

} // namespace cudalint
