#include "runtime-check/judge/Hazards.h"

#include "runtime-check/kernel/PtxSyntax.h"
#include "support/Text.h"

#include <filesystem>
#include <sstream>

namespace cudalint::runtime {
namespace {

SourceLine byFileName(const SourceLine &Place) {
  return {std::filesystem::path(Place.Path).filename(), Place.Line};
}

/// The place in "at f(int *)+0x70 in k.cu:12", or in CUDA 11's "at 0x70 in
/// k.cu:12:f(int *)".
std::optional<SourceLine> placeIn(std::string_view Text) {
  size_t Start = Text.find(" in ", Text.find("0x"));
  for (size_t At = Start; (At = Text.find(':', At)) != Text.npos; ++At)
    if (auto Line = parseNumber(numberAfter(Text.substr(At), ":")))
      return byFileName(
          {std::string(Text.substr(Start + 4, At - Start - 4)), *Line});
  return std::nullopt;
}

std::string describeAt(const std::optional<SourceLine> &Place) {
  return Place ? " at " + Place->str() : "";
}

/// One for each access that the first is said to race with.
void addRaces(const std::vector<std::string> &Record,
              std::vector<Hazard> &Found) {
  for (size_t I = 1; I < Record.size(); ++I) {
    if (!contains(Record[I], " access at "))
      continue;
    Hazard Race{"a race between ", Record[0] + '\n' + Record[I]};
    for (size_t Side : {size_t(0), I}) {
      std::optional<SourceLine> Place = placeIn(Record[Side]);
      Race.Summary +=
          std::string(Side ? " and " : "") +
          (contains(Record[Side], "Read access at") ? "a read" : "a write") +
          describeAt(Place);
      if (Place)
        Race.Lines.push_back(*Place);
    }
    Found.push_back(std::move(Race));
  }
}

/// The innermost frame may be the driver's own, which has no lines.
Hazard faultOf(const std::vector<std::string> &Record, const char *What) {
  std::optional<SourceLine> Place;
  for (size_t I = 1; I < Record.size() && !Place; ++I)
    Place = placeIn(Record[I]);
  Hazard Fault{What + describeAt(Place), join(Record, "\n")};
  if (Place)
    Fault.Lines = {*Place};
  if (contains(Record[0], "__shared__") || contains(Record[0], "__local__") ||
      Record[0].starts_with("Barrier"))
    return Fault;
  auto Read = [&](std::string_view Marker) {
    std::string Text = Fault.Log;
    std::erase(Text, ','); // Some locales group the digits.
    return std::strtoull(
        numberAfter(Text.substr(std::min(Text.size(), Text.find("and is"))),
                    Marker)
            .c_str(),
        nullptr, 10);
  };
  Fault.Nearest = {Read("of size"), Read("and is"),
                   contains(Fault.Log, "before the nearest")};
  return Fault;
}

} // namespace

std::vector<Hazard> readHazards(std::string_view Log) {
  // A record is a line and the indented ones that follow it.
  constexpr std::string_view Prefix = "========= ";
  std::vector<std::vector<std::string>> Records;
  for (const std::string &Line : split(Log, "\n")) {
    if (!Line.starts_with(Prefix))
      continue;
    if (Records.empty() || Line[Prefix.size()] != ' ')
      Records.emplace_back();
    Records.back().push_back(Line.substr(Prefix.size()));
  }

  std::vector<Hazard> Found;
  for (const std::vector<std::string> &Record : Records) {
    const std::string &Head = Record[0];
    if (contains(Head, "Race reported between"))
      addRaces(Record, Found);
    else if (Head.starts_with("Barrier error detected"))
      Found.push_back(faultOf(Record, "a barrier error"));
    else if (Head.starts_with("Invalid __") &&
             contains(join(Record, ""), "is out of bounds"))
      Found.push_back(faultOf(Record, contains(Head, " read ")
                                          ? "a read out of bounds"
                                          : "a write out of bounds"));
  }
  return Found;
}

bool isAllClear(std::string_view Log) {
  return contains(Log, "ERROR SUMMARY: 0 errors") ||
         contains(Log, "RACECHECK SUMMARY: 0 hazards");
}

std::set<SourceLine> withInlined(std::string_view Ptx,
                                 const std::vector<SourceLine> &Lines) {
  std::map<int, std::string> Files = ptx::parse(Ptx).Files;
  std::set<SourceLine> Found;
  for (const SourceLine &Next : Lines)
    Found.insert(byFileName(Next));

  // ".loc 2 518 5, function_name f, inlined_at 1 10 3"
  auto Read = [&](const std::string &Text) {
    int File = 0, Line = 0;
    std::istringstream(Text) >> File >> Line;
    return byFileName({Files[File], Line});
  };
  constexpr std::string_view Inner = ".loc", Outer = "inlined_at";
  // A call's own position is always stated before those inside it.
  for (const std::string &Text : split(Ptx, "\n"))
    if (size_t At = Text.find(Outer);
        At != Text.npos && Found.contains(Read(Text.substr(At + Outer.size()))))
      Found.insert(Read(Text.substr(Text.find(Inner) + Inner.size())));
  return Found;
}

} // namespace cudalint::runtime
