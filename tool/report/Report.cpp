#include "tool/report/Report.h"

#include "analysis/Conditionals.h"
#include "tool/report/Patch.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace cudalint {

size_t Report::count(Status State) const {
  return std::ranges::count(Files, State, &FileStatus::State);
}

static bool isGuard(const Note &Extra) {
  return Extra.Message.starts_with(GuardNote);
}

static void absorb(Finding &Kept, Finding Other) {
  std::set<Note> Guards;
  for (Finding *Fault : {&Kept, &Other}) {
    std::ranges::copy_if(Fault->Notes, std::inserter(Guards, Guards.end()),
                         isGuard);
    std::erase_if(Fault->Notes, isGuard);
  }
  auto Rank = [](const Finding &Fault) {
    return std::tuple(Fault.Fixes.empty(), Fault.Where.Column, Fault.Message,
                      Fault.Effect, Fault.Notes);
  };
  if (Rank(Other) < Rank(Kept))
    std::swap(Kept, Other);
  Kept.Notes.insert(Kept.Notes.begin(), Guards.begin(), Guards.end());
  Kept.Archs.merge(Other.Archs);
  for (Fix &Extra : Other.Fixes)
    if (llvm::none_of(Kept.Fixes,
                      [&](const Fix &Own) { return conflict(Own, Extra); }))
      Kept.Fixes.push_back(std::move(Extra));
}

std::vector<Finding> mergeFindings(std::vector<Finding> Findings) {
  std::map<std::tuple<std::string, unsigned, std::string>, Finding> Merged;
  for (Finding &Fault : Findings) {
    // Also the first, so that its notes are put in the same order.
    auto Entry =
        Merged
            .try_emplace({Fault.Where.Path, Fault.Where.Line, Fault.Check},
                         Fault)
            .first;
    absorb(Entry->second, std::move(Fault));
  }
  Findings.clear();
  for (auto &Entry : Merged)
    Findings.push_back(std::move(Entry.second));
  return Findings;
}

Report mergeReports(std::vector<Report> Parts) {
  Report Whole;
  for (Report &Part : Parts) {
    llvm::append_range(Whole.Findings, Part.Findings);
    llvm::append_range(Whole.Files, Part.Files);
  }
  Whole.Findings = mergeFindings(std::move(Whole.Findings));
  llvm::sort(Whole.Files);
  Whole.Files.erase(
      std::ranges::unique(Whole.Files, {}, &FileStatus::Path).begin(),
      Whole.Files.end());
  return Whole;
}

llvm::StringRef nameOf(Status State) {
  return std::array{"checked", "partial", "failed"}[static_cast<int>(State)];
}

llvm::StringRef nameOf(Severity Level) {
  return Level == Severity::Error ? "error" : "warning";
}

} // namespace cudalint
