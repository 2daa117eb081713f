#include "tool/linter/Schedule.h"

#include "support/Signals.h"
#include "tool/linter/Shard.h"
#include "tool/project/Discovery.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

static bool isHeader(StringRef File) {
  return kindOf(File) == FileKind::Header;
}

Schedule::Schedule(Project &Sources, const std::vector<std::string> &Files,
                   const ScheduleOptions &Options, BatchRunner RunBatch)
    : Part(Options.Part), Sources(Sources), RunBatch(RunBatch),
      Asked(Files.begin(), Files.end()), Options(Options) {
  for (const std::string &File : Files)
    (isHeader(File) ? Headers : Direct).insert(File);
}

void Schedule::lint() {
  if (Part.Count > 1)
    keepShare();
  lintAll(Direct);
  // A header's includer may be in another shard, or not asked for at all.
  lintIncluders(Asked);
  if (Options.ThroughIncluders)
    lintIncluders(Sources.sourcesAround(Headers));
  lintHeadersAlone();
}

void Schedule::abandon() {
  IsAbandoned = true;
  for (const std::string &File : concat<const std::string>(Direct, Headers))
    if (!SeenThrough.contains(File))
      Results.try_emplace(
          File,
          UnitResult::failed(ReasonKind::Interrupted,
                             "the run was terminated before it was done"));
  // A caller in another file might have taken these away.
  for (UnitResult &Result : make_second_range(Results))
    if (std::erase_if(Result.Findings, [](const Finding &Fault) {
          return !Fault.UnlessCallersTest.empty();
        }))
      Result.addReason(ReasonKind::Interrupted,
                       "the run was terminated before its callers were read");
}

/// Null if the file's command is unusable, which fails the file.
const Unit *Schedule::unit(const std::string &File) {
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

/// Whether a parse of \p Includer checks \p Header. Device code is seen only by
/// a file that nvcc compiles.
bool Schedule::canCheck(const Unit &Includer, const std::string &Header) const {
  return Includer.Lang == Language::Cuda ||
         !(isCudaByName(Header) ||
           Sources.scan(Header).hasDeviceCode(Includer.Macros));
}

/// Whether a header's own text has anything for a check.
bool Schedule::hasCuda(const std::string &Header, const Unit &Includer) const {
  const SourceScan &Scan = Sources.scan(Header);
  return isCudaByName(Header) || Scan.hasDeviceCode(Includer.Macros) ||
         Includer.isConcernedBy(Scan);
}

/// Those that none of the others includes. All, if they do so in a circle.
std::set<std::string>
Schedule::outermost(const std::set<std::string> &Files) const {
  std::set<std::string> Found = Files;
  for (const auto &Entry : Sources.includersBelow(Files))
    Found.erase(Entry.first);
  return Found.empty() ? Files : Found;
}

/// Leaves this shard's part of the sources and of the headers.
void Schedule::keepShare() {
  std::vector<const Unit *> Leaders;
  std::set<std::string> Unled = Headers;
  auto Lead = [&](const std::set<std::string> &Files) {
    set_subtract(Unled, Files);
    for (const std::string &File : Files)
      if (const Unit *Made = unit(File)) {
        Leaders.push_back(Made);
        set_subtract(Unled, Made->Includes);
      }
  };
  Lead(Direct);
  while (!Unled.empty())
    Lead(outermost(Unled));
  std::set<std::string> Mine = takeShare(Part, Leaders, Sources.files());
  set_intersect(Direct, Mine);
  set_intersect(Headers, Mine);
}

void Schedule::lintIncluders(std::set<std::string> Candidates) {
  std::erase_if(Candidates, [&](const std::string &File) {
    if (Headers.empty() || Results.contains(File) || isHeader(File))
      return true;
    const Unit *Includer = unit(File);
    return !Includer || !Includer->NeedsParse ||
           none_of(Includer->Includes, [&](const std::string &Header) {
             return Headers.contains(Header) && canCheck(*Includer, Header);
           });
  });
  // The source of the same name is the likeliest to instantiate its templates.
  if (Options.TakesOneIncluder && !Candidates.empty())
    Candidates = {
        std::ranges::min(Candidates, {}, [&](const std::string &File) {
          return std::pair(sys::path::stem(File) !=
                               sys::path::stem(*Headers.begin()),
                           costOf(*unit(File), Sources.files()));
        })};
  lintAll(Candidates);
}

/// Outermost first: an inner header may not parse without its includer.
void Schedule::lintHeadersAlone() {
  while (!Headers.empty()) {
    std::set<std::string> Batch = outermost(Headers), Plain;
    set_subtract(Headers, Batch);
    set_union(Direct, Batch);
    // What needs no parse includes no kernel and no word of a check.
    for (const std::string &File : Batch)
      if (const Unit *Outer = unit(File); Outer && !Outer->NeedsParse)
        for (const std::string &Inner : Outer->Includes)
          if (Headers.contains(Inner) && !hasCuda(Inner, *Outer) &&
              Sources.checksFor(Inner) == Outer->Checks) {
            Units.try_emplace(Inner, Unit{.Path = Inner, .NeedsParse = false});
            Headers.erase(Inner);
            Plain.insert(Inner);
            Direct.insert(Inner);
          }
    Batch.merge(Plain);
    lintAll(Batch);
  }
}

/// What \p Result means for \p File. Code that is switched off makes it partial
/// only if the flags are guesses.
static FileStatus statusOf(const std::string &File, const UnitResult &Result,
                           bool HasKnownFlags) {
  FileStatus Found{File, Result.State, Result.Reasons,
                   !Result.UserFiles.contains(File)};
  if (auto Off = Result.SwitchedOff.find(File);
      Off != Result.SwitchedOff.end()) {
    Found.Reasons.push_back(Off->second);
    if (!HasKnownFlags)
      Found.State = std::max(Found.State, Status::Partial);
  }
  return Found;
}

void Schedule::noteReading(const std::string &File, const Unit &Parsed,
                           const UnitResult &Result) {
  Headers.erase(File);
  FileStatus Seen = statusOf(File, Result, Parsed.Flags.Known);
  // A header that has no CUDA, and can reach none, has nothing to lose.
  if (Seen.State != Status::Checked && !hasCuda(File, Parsed) &&
      (none_of(Parsed.Includes,
               [&](const std::string &Header) {
                 return Parsed.isConcernedBy(Sources.scan(Header));
               }) ||
       (unit(File) && !unit(File)->NeedsParse)))
    Seen = {File};
  auto Best = SeenThrough.try_emplace(File, Seen).first;
  Best->second = std::min(Best->second, Seen);
}

void Schedule::lintAll(const std::set<std::string> &Files) {
  std::vector<const Unit *> Batch;
  for (const std::string &File : Files)
    if (const Unit *Made = unit(File))
      Batch.push_back(Made);
  RunBatch(Batch, [&](const Unit &Parsed, UnitResult Result) {
    for (const std::string &File : Result.UserFiles)
      if (File != Parsed.Path && Asked.contains(File) &&
          Result.State != Status::Failed && canCheck(Parsed, File))
        noteReading(File, Parsed, Result);
    Results[Parsed.Path] = std::move(Result);
  });
}

std::vector<FileStatus> Schedule::statuses() const {
  std::vector<FileStatus> Statuses;
  for (const std::string &File : Asked) {
    std::set<FileStatus> Parses;
    if (auto Own = Results.find(File); Own != Results.end())
      Parses.insert(
          statusOf(File, Own->second,
                   Units.contains(File) && Units.at(File).Flags.Known));
    if (auto Seen = SeenThrough.find(File); Seen != SeenThrough.end())
      Parses.insert(Seen->second);
    // Python that has no kernel is nothing of ours.
    if (!Parses.empty() &&
        !(kindOf(File) == FileKind::Python && Parses.begin()->Unparsed &&
          Parses.begin()->State == Status::Checked))
      Statuses.push_back(*Parses.begin());
  }
  return Statuses;
}

} // namespace cudalint
