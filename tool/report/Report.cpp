#include "tool/report/Report.h"

#include "tool/report/Patch.h"
#include "tool/report/Suppression.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace cudalint {

size_t Report::count(Status State) const {
  return std::ranges::count(Files, State, &FileStatus::State);
}

static void absorb(Finding &Kept, Finding &Other) {
  // A note on a guard holds for the passes that took its branch.
  bool NewArchs = !std::ranges::includes(Kept.Archs, Other.Archs);
  for (Note &Extra : Other.Notes)
    if (NewArchs && Extra.Message.starts_with("this branch") &&
        !llvm::is_contained(Kept.Notes, Extra))
      Kept.Notes.push_back(std::move(Extra));
  Kept.Archs.merge(Other.Archs);
  for (Fix &Extra : Other.Fixes)
    if (llvm::none_of(Kept.Fixes,
                      [&](const Fix &Own) { return conflict(Own, Extra); }))
      Kept.Fixes.push_back(std::move(Extra));
}

std::vector<Finding> mergeFindings(std::vector<Finding> Findings,
                                   const Overlay &Edited) {
  std::map<std::tuple<std::string, unsigned, std::string>, Finding> Merged;
  SourceLines Lines(Edited);
  Suppressions Comments(Lines);
  for (Finding &Fault : Findings) {
    if (Comments.suppresses(Fault))
      continue;

    auto [Entry, IsNew] = Merged.try_emplace(
        {Fault.Where.Path, Fault.Where.Line, Fault.Check}, Fault);
    if (!IsNew)
      absorb(Entry->second, Fault);
  }
  Findings.clear();
  for (auto &Entry : Merged)
    Findings.push_back(std::move(Entry.second));
  return Findings;
}

llvm::StringRef nameOf(Status State) {
  return std::array{"checked", "partial", "failed"}[static_cast<int>(State)];
}

llvm::StringRef nameOf(Severity Level) {
  return Level == Severity::Error ? "error" : "warning";
}

} // namespace cudalint
