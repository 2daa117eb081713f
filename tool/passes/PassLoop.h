// Parses one file for a set of targets:
//
//   while some target is not covered:
//     parse for the newest such target     (Parser, in nvcc's Dialect)
//     find the targets it stands for       (ArchTracker, Coverage)
//     lend out the tree, and keep its summary
//
// The host is a target like the others. Where only the user's code sets a
// target apart, its pass borrows the libraries of an earlier one, and so its
// preamble.
#pragma once

#include "tool/passes/coverage/Coverage.h"
#include "tool/passes/preamble/PreambleParser.h"

#include "llvm/ADT/StringSet.h"

namespace cudalint {

class PassLoop {
public:
  /// \p Archs are those that the file is built for. The files that are read,
  /// the reasons and the trace go to \p Result.
  PassLoop(const LintContext &Run, const Unit &File, const ArchSet &Archs,
           const CheckSettings &Settings, Inputs &Read, UnitResult &Result);

  using Inspector = llvm::function_ref<void(Pass &)>;

  /// Returns passes that together stand for \p Targets, unless the file fails.
  /// \p Inspect sees each whose targets the code does not turn down.
  /// With \p Unread, they may leave unreached code to skim().
  std::vector<PassSummary> cover(TargetMask Targets, Inspector Inspect,
                                 std::vector<Skimmed> *Unread = nullptr);

  /// As cover() for the targets of \p Unread, without the bodies of kernels and
  /// host functions.
  std::vector<PassSummary> skim(llvm::ArrayRef<Skimmed> Unread,
                                Inspector Inspect);

  /// A Reparser: see Availability.h.
  std::optional<PassSummary> reparse(PassTarget Target, PassTarget Libraries);

  /// Repeats \p Passes under the version macros of other releases, until no
  /// line of their OpenReleases is left. \p Inspect sees each pass whose
  /// releases the code does not turn down.
  void coverReleases(const std::vector<PassSummary> &Passes, Inspector Inspect);

  const TargetSpace Space;

private:
  /// An earlier pass, with the targets that its libraries do not serve, and
  /// those that may need another preamble of them.
  struct EarlierPass {
    PassTarget Target;
    TargetMask OtherLibraries, OtherIncludes;
    std::set<LineId> LostLines;
  };
  std::optional<EarlierPass> passToShareWith(TargetMask Own) const;

  llvm::Error parseFor(PassTarget Target, PassTarget Libraries,
                       llvm::function_ref<void(Pass &, Parse &)> Inspect,
                       const Pose *Posing = nullptr);
  ReleaseMask repeat(const PassSummary &Earlier, const Pose &Posing,
                     Inspector Inspect);
  void noteCoverage(Pass &P, Coverage &Alike, TargetMask Pending,
                    std::vector<Skimmed> *Left);
  void noteFiles(Pass &P, const Parse &Parsed);
  void noteReasons(Pass &P, const Parse &Parsed);
  static void noteApi(Pass &P, std::vector<std::string> &Missing);

  const LintContext &Run;
  const Unit &File;
  const CheckSettings &Settings;
  Inputs &Read;
  UnitResult &Result;
  /// The missing headers that have their reason.
  llvm::StringSet<> Explained;
  PassParser ParseOne = parse;
  /// Empty but during skim().
  llvm::ArrayRef<Skimmed> Sought;
  std::map<std::string, SourceScan> Scans;
  /// The latest comes first.
  std::vector<EarlierPass> EarlierPasses;
  std::shared_ptr<clang::CompilerInvocation> Invocation;
};

} // namespace cudalint
