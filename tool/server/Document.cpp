#include "tool/server/Document.h"

#include "checks/Catalogue.h"
#include "tool/server/Positions.h"

using namespace llvm;

namespace cudalint {

void Document::change(FileSystem::Text New) {
  LineChange Changed = compareLines(*Text, *New);
  Cursor = New->offsetOf({Changed.Before + 1, 1});
  auto Move = [&](unsigned &Line) {
    if (Line > Changed.Before + Changed.Old)
      Line += Changed.New - Changed.Old;
    else if (Line > Changed.Before)
      return false;
    return true;
  };
  auto MoveIn = [&](Location &Where) {
    return Where.Path != New->Path || Move(Where.Line);
  };
  std::vector<Finding> Kept;
  for (Finding &Fault : Known.Findings) {
    if (Fault.Where.Path == New->Path) {
      Move(Fault.Range.Begin.Line);
      Move(Fault.Range.End.Line);
    }
    if (MoveIn(Fault.Where) &&
        all_of(Fault.Notes, [&](Note &Extra) { return MoveIn(Extra.Where); }))
      Kept.push_back(std::move(Fault));
  }
  Known.Findings = std::move(Kept);
  for (const auto &[Line, Targets] : std::exchange(Known.Branches, {}))
    if (unsigned Number = Line.second; Move(Number))
      Known.Branches[{Line.first, Number}] = Targets;
  Text = std::move(New);
}

/// Whether passes for \p Done would have found \p Fault again.
static bool isSettledBy(const TargetSet &Done, const Finding &Fault) {
  const Check *Owner = findCheck(Fault.Check);
  if (!Owner || Owner->Compare || Owner->NarrowsToStated ||
      !Fault.UnlessCallersTest.empty())
    return false;
  return Fault.Archs.empty() ? Done.HasHost
                             : without(Fault.Archs, Done.Archs).empty();
}

void Document::update(Results New) {
  if (!New.Partly) {
    Known = std::move(New);
    return;
  }
  std::erase_if(Known.Findings, std::bind_front(isSettledBy, *New.Partly));
  append_range(Known.Findings, std::move(New.Findings));
  Known.Findings = mergeFindings(std::move(Known.Findings));
}

} // namespace cudalint
