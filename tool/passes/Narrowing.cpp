#include "tool/passes/Narrowing.h"

#include "checks/Catalogue.h"
#include "toolkit/Guards.h"

#include "llvm/ADT/SetOperations.h"

#include <algorithm>
#include <map>

namespace cudalint {

/// A fold lists this many further places, and counts the rest.
constexpr size_t MaxFoldedNotes = 10;

static Finding fold(std::vector<Finding> Parts, const ArchSet &Checked) {
  std::ranges::sort(Parts, {}, [](const Finding &Part) {
    return std::tuple(!Part.Does.FailsToBuild, Part.Where, Part.Message,
                      Part.Archs);
  });
  Finding Whole = Parts.front();
  std::map<Location, std::string> Others;
  for (const Finding &Part : Parts) {
    if (Part.Does == Whole.Does)
      Whole.Archs.insert(Part.Archs.begin(), Part.Archs.end());
    if (Part.identity() != Whole.identity())
      Others.try_emplace(Part.Where, Part.Message);
  }
  if (ArchSet Fine = without(Checked, Whole.Archs); lowerBound(Fine, Checked))
    Whole.Message = "this file needs " + describeTargets(Fine, Checked) + ": " +
                    Whole.Message;
  for (size_t Shown = 0; const auto &[Where, Message] : Others)
    if (Shown++ < MaxFoldedNotes)
      Whole.Notes.push_back({Where, Message, NoteKind::Folded});
  if (Others.size() > MaxFoldedNotes)
    Whole.Notes.push_back({Whole.Where,
                           "and " +
                               std::to_string(Others.size() - MaxFoldedNotes) +
                               " more like these",
                           NoteKind::Folded});
  Whole.advise("the project states no architectures: name those that "
               "it supports with --arch, "
               "or as 'architectures' in .cudalint.yaml");
  return Whole;
}

static void dropImpliedVariants(std::vector<Finding> &Findings,
                                const ArchSet &Stated) {
  std::map<decltype(Finding().identity()), ArchSet> Affected;
  for (const Finding &Fault : Findings)
    llvm::set_union(Affected[Fault.identity()], Fault.Archs);
  for (Finding &Fault : Findings)
    std::erase_if(Fault.Archs, [&](Arch Target) {
      return !Fault.Folds && !Target.isPlain() && !Stated.contains(Target) &&
             Affected[Fault.identity()].contains({Target.Number});
    });
}

void narrowToStated(std::vector<Finding> &Findings, const ArchSet &Stated,
                    const FoldGroup &Group) {
  std::map<std::tuple<std::string, Location, std::string>, ArchSet> Affected;
  auto AllOf = [&](const Finding &Fault) -> ArchSet & {
    return Affected[{Fault.Check, Fault.Where, Fault.Message}];
  };
  auto Narrows = [](const Finding &Fault) {
    return findCheck(Fault.Check)->NarrowsToStated &&
           (!Fault.Does.Words.empty() || !Fault.Archs.empty());
  };
  for (const Finding &Fault : Findings)
    llvm::set_union(AllOf(Fault), Fault.Archs);
  for (Finding &Fault : llvm::make_filter_range(Findings, Narrows))
    if (!Stated.empty())
      Fault.Archs = common(Fault.Archs, Stated);
    // What no target has is a fault whatever the project supports.
    else if (AllOf(Fault) != Group.Checked)
      Fault.Folds = Group;
  std::erase_if(Findings, [&](const Finding &Fault) {
    return Narrows(Fault) && Fault.Archs.empty();
  });
  dropImpliedVariants(Findings, Stated);
}

void foldGroups(std::vector<Finding> &Findings) {
  std::vector<Finding> Kept;
  std::map<std::tuple<FoldGroup, std::string, std::string>,
           std::vector<Finding>>
      Groups;
  for (Finding &Fault : Findings)
    if (std::optional<FoldGroup> Group = std::exchange(Fault.Folds, {}))
      Groups[{*Group, Fault.Check, Fault.Where.Path}].push_back(
          std::move(Fault));
    else
      Kept.push_back(std::move(Fault));
  std::vector<Finding> Folded;
  Folded.reserve(Groups.size());
  for (auto &[Key, Parts] : Groups)
    Folded.push_back(fold(std::move(Parts), std::get<FoldGroup>(Key).Checked));
  dropImpliedVariants(Folded, {});
  std::ranges::move(Folded, std::back_inserter(Kept));
  Findings = std::move(Kept);
}

} // namespace cudalint
