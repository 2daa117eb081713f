// What a check declares about itself. Everything else follows from this: the
// help, the plugin, which files are parsed, and what is kept of each pass.
// docs/architecture.md shows how to add one.
#pragma once

#include "checks/Finding.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"

namespace cudalint {

struct CheckSettings;
struct Comparison;
class Matchers;
class Pass;
class Reporter;

/// The passes on which a check runs.
enum class Side {
  /// The host's, also in C and C++ files.
  Host,
  /// Those for GPUs. Its findings get their pass's architectures.
  Device,
  /// Every pass of a CUDA file, and so never a C or C++ file.
  Both,
  /// Every pass of every file.
  All,
};

/// A .ptx file, which has no tree.
struct PtxText {
  llvm::StringRef Text;
  llvm::function_ref<Location(size_t Offset)> Locate;
  const CheckSettings &Settings;
};

struct Check {
  /// "cuda-GROUP-WHAT". Those of the group `pedantic` run only when asked for.
  std::string_view Name;
  Severity Level = Severity::Error;
  /// For Match and Run alone.
  Side RunsOn = Side::Both;
  /// A C or C++ file is parsed for this check only if it holds one of these.
  /// Lower case with no underscores, as the text is folded to that first.
  std::vector<std::string_view> Words;
  /// Whether its findings keep to the stated targets: see narrowToStated.
  bool NarrowsToStated = false;
  /// Whether it reads ApiUses. Its Run then also sees passes that pose as other
  /// releases, and C and C++ files that name something in the ApiTable.
  bool FollowsReleases = false;
  /// Whether all its findings come from kernel::Studies, whose verdicts the
  /// report then lists. The support matrix does not run such a check.
  bool StudiesKernels = false;

  // A check sets those of the following that it needs.

  /// On each of its passes: adds AST matchers to the checks' one traversal.
  void (*Match)(Pass &, Matchers &, Reporter &) = nullptr;
  /// On each of its passes, after that traversal.
  void (*Run)(Pass &, Reporter &) = nullptr;

  /// On every pass of a CUDA file: keepFacts<...> of what Compare reads.
  void (*KeepFacts)(Pass &) = nullptr;
  /// Once for a CUDA file, after its last pass.
  void (*Compare)(const Comparison &, Reporter &) = nullptr;
  /// Whether Compare finds only differences between passes, so that it and its
  /// facts can be left out where one pass stands for every target.
  bool NeedsSeveralPasses = false;

  void (*RunOnPtx)(const PtxText &, Reporter &) = nullptr;

  /// NAME.md, which the catalogue fills in: a title, a summary, and sections.
  std::string_view Page;

  /// The one line below the page's title.
  std::string_view summary() const {
    std::string_view Body = Page.substr(Page.find("\n\n") + 2);
    return Body.substr(0, Body.find('\n'));
  }
};

/// Takes one check's findings.
class Reporter {
public:
  Reporter(const Check &Owner, std::vector<Finding> &Findings,
           ArchSet Archs = {})
      : Owner(Owner), Findings(Findings), Archs(std::move(Archs)) {}

  /// Returns the finding for notes and fixes, until the next report. Those with
  /// one place and \p Subject are merged later, so a check may report a fault
  /// as often as it meets it.
  Finding &report(Site At, llvm::StringRef Subject,
                  const llvm::Twine &Message) {
    return Findings.emplace_back(Finding{.Check = std::string(Owner.Name),
                                         .Level = Owner.Level,
                                         .Where = std::move(At.Where),
                                         .Range = At.Range,
                                         .MacroLines = std::move(At.MacroLines),
                                         .Notes = std::move(At.Notes),
                                         .Subject = Subject.str(),
                                         .Message = Message.str(),
                                         .Archs = Archs});
  }

private:
  const Check &Owner;
  std::vector<Finding> &Findings;
  ArchSet Archs;
};

} // namespace cudalint
