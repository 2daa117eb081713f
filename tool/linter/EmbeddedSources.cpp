// Lints the sources that a file compiles as it runs, as parts of that file.

#include "tool/linter/Linter.h"
#include "tool/project/Discovery.h"

#include "llvm/ADT/ScopeExit.h"

#include <deque>

using namespace llvm;

namespace cudalint {

/// A template with many arguments has no end of instances.
constexpr size_t MaxSourcesOfFile = 200;

std::vector<EmbeddedUnit> Linter::unitsOf(const Unit &Outer,
                                          UnitResult &Result) {
  std::vector<EmbeddedSource> Found = std::exchange(Result.Embedded, {});
  if (Found.size() > MaxSourcesOfFile) {
    Result.addReason(ReasonKind::OverLimit,
                     "only the first " + std::to_string(MaxSourcesOfFile) +
                         " of the sources that it compiles were checked; move "
                         "some to another file");
    Found.resize(MaxSourcesOfFile);
  }
  std::vector<EmbeddedUnit> Units;
  for (EmbeddedSource &Each : Found)
    if (Expected<EmbeddedUnit> Made = Sources.unitFor(std::move(Each), Outer))
      Units.push_back(std::move(*Made));
    else
      Result.addReason(ReasonKind::BadInput,
                       "a source that it compiles was not checked: " +
                           toString(Made.takeError()));
  return Units;
}

std::vector<EmbeddedUnit> Linter::unitsIn(const Unit &Outer) {
  std::vector<EmbeddedUnit> Units;
  if (Outer.MayCompile)
    lintUnits({&Outer}, [&](const Unit &, UnitResult Result) {
      Units = unitsOf(Outer, Result);
    });
  return Units;
}

static void addPart(UnitResult &Whole, const EmbeddedUnit &Inner,
                    UnitResult Part) {
  if (Inner.Build.Checks.empty())
    return;
  for (const Reason &Why : concat<const Reason>(Inner.Reasons, Part.Reasons))
    Whole.addReason(Why.Kind, Why.Text);
  Whole.State = std::max(Whole.State, Part.State);
  if (auto Off = Part.SwitchedOff.find(Inner.Build.Path);
      Off != Part.SwitchedOff.end() && !Inner.Build.Flags.Known)
    Whole.addReason(Off->second.Kind, Off->second.Text);
  // A file that is read as the source is checked as that.
  for (const FileSystem::Text &Buffer : Inner.Buffers)
    for (const TextPiece &Piece : Buffer->pieces())
      if (isCudaByName(Piece.Path))
        Part.UserFiles.insert(Piece.Path);
  Whole.addFiles(Part.UserFiles, Part.SwitchedOff);
  append_range(Whole.Findings, std::move(Part.Findings));
  append_range(Whole.Kernels, std::move(Part.Kernels));
  append_range(Whole.Verdicts, std::move(Part.Verdicts));
  Whole.addBranches(Part);
}

void Linter::lintWithEmbedded(ArrayRef<const Unit *> Units,
                              ResultHandler Done) {
  std::vector<std::pair<const Unit *, UnitResult>> Outers;
  lintUnits(Units, [&](const Unit &File, UnitResult Result) {
    if (Result.Embedded.empty())
      Done(File, std::move(Result));
    else
      Outers.emplace_back(&File, std::move(Result));
  });

  std::deque<EmbeddedUnit> Inners;
  std::vector<const Unit *> Batch;
  std::map<const Unit *, std::pair<const EmbeddedUnit *, size_t>> Places;
  std::vector<size_t> Left(Outers.size());
  // Buffers slow every look at a file, so they last no longer than this.
  scope_exit Drop([&] {
    for (const EmbeddedUnit &Inner : Inners)
      for (const FileSystem::Text &Buffer : Inner.Buffers)
        Sources.files().Buffers.erase(Buffer->Path);
  });
  for (auto [Index, Outer] : enumerate(Outers)) {
    for (EmbeddedUnit &Made : unitsOf(*Outer.first, Outer.second)) {
      Batch.push_back(&Inners.emplace_back(std::move(Made)).Build);
      Places[Batch.back()] = {&Inners.back(), Index};
      ++Left[Index];
    }
    if (Left[Index] == 0)
      Done(*Outer.first, std::move(Outer.second));
  }
  if (Batch.empty())
    return;
  Shared.Checker.invalidate();
  // In a fixed order, whichever worker ends first.
  std::map<const Unit *, UnitResult> Parts;
  lintUnits(Batch, [&](const Unit &Build, UnitResult Part) {
    Parts[&Build] = std::move(Part);
    size_t Index = Places[&Build].second;
    if (--Left[Index] > 0)
      return;
    auto &[File, Whole] = Outers[Index];
    for (const Unit *Each : Batch)
      if (auto [Inner, Of] = Places[Each]; Of == Index)
        addPart(Whole, *Inner, std::move(Parts[Each]));
    Done(*File, std::move(Whole));
  });
}

} // namespace cudalint
