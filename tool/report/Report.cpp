#include "tool/report/Report.h"

#include "tool/report/Baseline.h"
#include "tool/report/Patch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {

std::string FileStatus::joinReasons(llvm::StringRef Separator) const {
  return llvm::join(llvm::map_range(Reasons, std::mem_fn(&Reason::Text)),
                    Separator);
}

size_t Report::count(Status State) const {
  return llvm::count_if(Files, [&](const FileStatus &File) {
    return File.State == State && !(State == Status::Checked && File.Unparsed);
  });
}

llvm::Expected<Shard> Shard::parse(llvm::StringRef Text) {
  auto [Number, Of] = Text.split('/');
  Shard Parsed;
  if (Number.getAsInteger(10, Parsed.Index) ||
      Of.getAsInteger(10, Parsed.Count) || Parsed.Index == 0 ||
      Parsed.Index > Parsed.Count)
    return failure("--shard needs K/N with K from 1 to N, not '" + Text + "'");
  --Parsed.Index;
  return Parsed;
}

static bool isGuard(const Note &Extra) { return Extra.Kind == NoteKind::Guard; }

static bool ranksBefore(const Finding &A, const Finding &B) {
  auto Rank = [](const Finding &Fault) {
    return std::tuple(Fault.Fixes.empty(), Fault.Where.Column, Fault.Message,
                      Fault.Does, Fault.Notes, Fault.Range, Fault.ShownBy);
  };
  return Rank(A) < Rank(B);
}

static void absorb(Finding &Kept, Finding Other) {
  std::set<Note> Guards;
  for (Finding *Fault : {&Kept, &Other}) {
    std::ranges::copy_if(Fault->Notes, std::inserter(Guards, Guards.end()),
                         isGuard);
    std::erase_if(Fault->Notes, isGuard);
  }
  if (ranksBefore(Other, Kept))
    std::swap(Kept, Other);
  Kept.Notes.insert(Kept.Notes.begin(), Guards.begin(), Guards.end());
  Kept.Archs.merge(Other.Archs);
  for (Fix &Extra : Other.Fixes)
    if (llvm::none_of(Kept.Fixes,
                      [&](const Fix &Own) { return conflict(Own, Extra); }))
      Kept.Fixes.push_back(std::move(Extra));
}

std::vector<Finding> mergeFindings(std::vector<Finding> Findings) {
  std::map<decltype(Finding().identity()), Finding> Merged;
  for (Finding &Fault : Findings) {
    // Also the first, so that its notes are put in the same order.
    auto Entry = Merged.try_emplace(Fault.identity(), Fault).first;
    absorb(Entry->second, std::move(Fault));
  }
  auto Kept = llvm::make_second_range(Merged);
  return {std::move_iterator(Kept.begin()), std::move_iterator(Kept.end())};
}

std::vector<llvm::MutableArrayRef<Finding>>
groupByLine(std::vector<Finding> &Findings) {
  std::vector<llvm::MutableArrayRef<Finding>> Groups;
  for (llvm::MutableArrayRef<Finding> Rest = Findings; !Rest.empty();
       Rest = Rest.drop_front(Groups.back().size()))
    Groups.push_back(Rest.take_while([&](const Finding &Fault) {
      return Fault.Where.Line == Rest[0].Where.Line &&
             Fault.Where.Path == Rest[0].Where.Path &&
             Fault.Check == Rest[0].Check;
    }));
  return Groups;
}

const Finding &leaderOf(llvm::ArrayRef<Finding> OnLine) {
  return *std::ranges::min_element(OnLine, ranksBefore);
}

/// A report that does not say which part it is may be any one.
static llvm::Error requireEveryShard(llvm::ArrayRef<Report> Parts) {
  std::map<std::pair<unsigned, std::string>, std::set<unsigned>> Runs;
  size_t Unknown = 0;
  for (const Report &Given : Parts)
    if (Given.Part)
      Runs[{Given.Part->Count, Given.Part->Division}].insert(Given.Part->Index);
    else
      ++Unknown;
  for (const auto &[Run, Present] : Runs)
    for (unsigned Index = 0; Index < Run.first; ++Index)
      if (!Present.contains(Index) && Unknown-- == 0)
        return failure(
            "the report of shard " + llvm::Twine(Index + 1) + "/" +
            llvm::Twine(Run.first) + " is missing" +
            (Runs.size() > 1 ? ", or its job linted other files" : ""));
  return llvm::Error::success();
}

llvm::Expected<Report> mergeReports(std::vector<Report> Parts) {
  if (llvm::Error Missing = requireEveryShard(Parts))
    return Missing;
  Report Whole;
  for (Report &Part : Parts) {
    llvm::append_range(Whole.Findings, Part.Findings);
    llvm::append_range(Whole.Files, Part.Files);
    llvm::append_range(Whole.Kernels, Part.Kernels);
  }
  mergeVerdicts(Whole.Kernels);
  Whole.Findings = mergeFindings(std::move(Whole.Findings));
  for (auto OnLine : groupByLine(Whole.Findings))
    spreadFingerprint(leaderOf(OnLine).Fingerprint, OnLine);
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
