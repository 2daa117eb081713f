// The part of PassLoop that follows a file through the supported releases.

#include "analysis/toolkit/ApiUses.h"
#include "tool/passes/PassLoop.h"

using namespace llvm;

namespace cudalint {

/// Takes out of the lost code and of \p Missing what a change of the toolkit's
/// interface explains, and notes what other releases leave open.
void PassLoop::noteApi(Pass &P, std::vector<std::string> &Missing) {
  PassSummary &Summary = P.Summary;
  auto LineOf = [&](clang::SourceLocation Loc) {
    Location Where = P.locate(Loc);
    return LineId(Where.Path, Where.Line);
  };
  for (const ApiUse &Use : P.analysis<ApiUses>()) {
    if (Use.Open)
      Summary.OpenReleases[LineOf(Use.place())] |= Use.Open;
    if (!(Use.Breaks & P.file().Releases.Own))
      continue;
    Summary.IsBroken = true;
    std::erase(Missing, Use.Entry->Key.trim("<>"));
    LineId First = LineOf(Use.place()),
           Last = Use.Call ? LineOf(Use.Call->Whole->getEndLoc()) : First;
    std::erase_if(Summary.Lost, [&](const LostCode &Lost) {
      return First <= Lost.line() && Lost.line() <= Last;
    });
  }
  Summary.HeaderWasMissing = !Missing.empty();
  for (auto [Loc, Releases] : P.file().Releases.Unread)
    if (P.settings().FollowsReleases)
      Summary.OpenReleases[LineOf(Loc)] |= Releases;
}

void PassLoop::coverReleases(const std::vector<PassSummary> &Passes,
                             Inspector Inspect) {
  const ApiTable &Table = ApiTable::get();
  std::map<LineId, ReleaseMask> Done;
  for (const PassSummary &Summary : Passes) {
    ReleaseMask Pending = 0;
    Pose Posing{.Settled = Result.UserFiles};
    for (const auto &[Line, Releases] : Summary.OpenReleases)
      if (ReleaseMask New = Releases & ~Done[Line]) {
        Pending |= New;
        Posing.Settled.erase(Line.first);
        if (Line.first.empty())
          Posing.Settled.clear();
        Done[Line] |= New;
      }
    while (Pending) {
      Posing.Release = Table.releases(Pending).back();
      Pending &=
          ~Table.nearest(Posing.Release) & ~repeat(Summary, Posing, Inspect);
    }
  }
}

/// Returns the releases that the new pass stands for.
ReleaseMask PassLoop::repeat(const PassSummary &Earlier, const Pose &Posing,
                             Inspector Inspect) {
  ReleaseMask Alike = 0;
  auto Refuses = [&](const LostCode &Lost) {
    return is_contained({ErrorKind::Directive, ErrorKind::Assertion},
                        Lost.What) &&
           !Lost.InLibrary && !Earlier.LostLines.contains(Lost.line());
  };
  consumeError(parseFor(
      Earlier.Target, Earlier.Libraries,
      [&](Pass &P, Parse &Parsed) {
        Alike = P.file().Releases.Alike;
        P.Summary.Archs = Earlier.Archs;
        P.Summary.ForHost = Earlier.ForHost;
        if (!Parsed.Errors.RefusedBy &&
            none_of(findLostCode(P, Parsed), Refuses))
          Inspect(P);
      },
      &Posing));
  return Alike;
}

} // namespace cudalint
