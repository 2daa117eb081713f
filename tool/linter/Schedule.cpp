#include "tool/linter/Schedule.h"

#include "support/Signals.h"
#include "tool/project/Discovery.h"

using namespace llvm;

namespace cudalint {

static bool isHeader(StringRef File) {
  return kindOf(File) == FileKind::Header;
}

Schedule::Schedule(Project &Sources, const std::vector<std::string> &Files,
                   const ScheduleOptions &Options, BatchRunner RunBatch)
    : Sources(Sources), RunBatch(RunBatch), Asked(Files.begin(), Files.end()) {
  std::vector<const Unit *> Usable;
  for (const std::string &File : Files)
    if (const Unit *Made = unit(File))
      Usable.push_back(Made);
  claimHeaders(Asked);
  std::set<std::string> Direct;
  for (const std::string &File : Options.Part.select(Usable, Sources.files()))
    (isHeader(File) ? Headers : Direct).insert(File);
  lintAll(Direct);
  // A header's includer may be in another shard, or not asked for at all.
  lintIncluders(Asked);
  if (Options.ThroughIncluders)
    lintIncluders(Sources.sourcesAround(Headers));
  lintHeadersAlone();
}

/// Null if the file's command is unusable, which fails the file.
Unit *Schedule::unit(const std::string &File) {
  stopIfInterrupted();
  if (!Units.contains(File) && !Results.contains(File)) {
    if (Expected<Unit> Made = Sources.unitFor(File))
      Units.emplace(File, std::move(*Made));
    else
      Results[File] =
          UnitResult::failed(ReasonKind::BadFlags, toString(Made.takeError()));
  }
  auto Found = Units.find(File);
  return Found == Units.end() ? nullptr : &Found->second;
}

/// Device code is seen only by a file that nvcc compiles.
bool Schedule::canCheck(const Unit &Includer, const std::string &Header) const {
  return Includer.Lang == Language::Cuda ||
         Units.at(Header).Lang != Language::Cuda;
}

/// The headers still unchecked that \p Includer may check.
std::vector<std::string> Schedule::pendingIn(const Unit &Includer) const {
  std::vector<std::string> Pending;
  for (const std::string &Header : Includer.Includes)
    if (Headers.contains(Header) && canCheck(Includer, Header))
      Pending.push_back(Header);
  return Pending;
}

/// For each header with a check's words, has one of its includers parsed.
void Schedule::claimHeaders(const std::set<std::string> &Files) {
  std::set<std::string> Claimed;
  for (bool ParsedAnyway : {true, false})
    for (const std::string &File : Files)
      if (Unit *Includer = unit(File);
          Includer && Includer->NeedsParse == ParsedAnyway && !isHeader(File))
        for (const std::string &Header : Includer->Includes)
          if (Sources.scan(Header).concerns(Includer->Checks))
            Includer->NeedsParse |= Claimed.insert(Header).second;
}

void Schedule::lintIncluders(std::set<std::string> Candidates) {
  std::erase_if(Candidates, [&](const std::string &File) {
    return Results.contains(File) || isHeader(File) || !unit(File) ||
           pendingIn(Units.at(File)).empty();
  });
  claimHeaders(Candidates);
  std::erase_if(Candidates, [&](const std::string &File) {
    return !Units.at(File).NeedsParse;
  });
  lintAll(Candidates);
}

/// Outermost first: an inner header may not parse without its includer.
void Schedule::lintHeadersAlone() {
  while (!Headers.empty()) {
    std::set<std::string> Outermost = Headers;
    for (const std::string &Header : Headers)
      set_subtract(Outermost, pendingIn(Units.at(Header)));
    if (Outermost.empty())
      Outermost = Headers;
    set_subtract(Headers, Outermost);
    lintAll(Outermost);
  }
}

void Schedule::lintAll(const std::set<std::string> &Files) {
  auto Batch = map_range(
      Files, [&](const auto &File) -> const Unit * { return &Units.at(File); });
  RunBatch(to_vector(Batch), [&](const Unit &Parsed, UnitResult Result) {
    for (const std::string &File : Result.UserFiles)
      if (Asked.contains(File) && Units.contains(File) &&
          canCheck(Parsed, File) && Result.State != Status::Failed) {
        Headers.erase(File);
        SeenThrough[File].insert(Parsed.Path);
      }
    Results[Parsed.Path] = std::move(Result);
  });
}

std::vector<FileStatus> Schedule::statuses() const {
  std::vector<FileStatus> Statuses;
  for (const std::string &File : Asked) {
    std::set<FileStatus> Parses;
    if (auto Own = Results.find(File); Own != Results.end())
      Parses.insert({File, Own->second.State, Own->second.Reasons});
    if (auto Seen = SeenThrough.find(File); Seen != SeenThrough.end())
      for (const std::string &Includer : Seen->second)
        // A header with no CUDA in it has nothing of its own to lose.
        Parses.insert(Units.at(File).NeedsParse
                          ? FileStatus{File, Results.at(Includer).State,
                                       Results.at(Includer).Reasons}
                          : FileStatus{File});
    if (!Parses.empty())
      Statuses.push_back(*Parses.begin());
  }
  return Statuses;
}

} // namespace cudalint
