#include "tool/report/Baseline.h"

#include "support/Text.h"
#include "tool/report/Json.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {

static std::string withoutLayout(StringRef Line) {
  return cudalint::join(cudalint::split(toUtf8(Line), " \t"), " ");
}

static std::string hashOf(const std::string &Text) {
  return utohexstr(xxh3_64bits(Text), /*LowerCase=*/true, 16);
}

static Baseline::Entry entryFor(const Finding &Fault, StringRef Folder,
                                const SourceLines &Sources) {
  const Location &Where = Fault.Where;
  ArrayRef<StringRef> Lines = Sources.lines(Where.Path);
  std::string Around;
  for (int Step : {-1, 1}) {
    size_t At = Where.Line - 1 + Step;
    while (At < Lines.size() && Lines[At].trim().empty())
      At += Step;
    Around += (At < Lines.size() ? withoutLayout(Lines[At]) : "") + "\n";
  }
  return {toUtf8(relativePath(Where.Path, Folder)), Fault.Check,
          withoutLayout(Sources.line(Where.Path, Where.Line)), hashOf(Around)};
}

void spreadFingerprint(const std::string &OfLine,
                       MutableArrayRef<Finding> OnLine) {
  const Finding &Leader = leaderOf(OnLine);
  std::map<std::string, int> Seen;
  for (Finding &Fault : OnLine)
    Fault.Fingerprint = &Fault == &Leader
                            ? OfLine
                            : hashOf(OfLine + "\n" + Fault.Subject + "\n" +
                                     std::to_string(++Seen[Fault.Subject]));
}

/// For each line, how many of those up to it read the same.
static std::vector<unsigned> countEqualLines(ArrayRef<StringRef> Lines) {
  DenseMap<StringRef, unsigned> Seen;
  std::vector<unsigned> Counts;
  for (StringRef Line : Lines)
    Counts.push_back(++Seen[Line.trim()]);
  return Counts;
}

void addFingerprints(Report &Outcome,
                     function_ref<std::string(const std::string &)> RootOf) {
  // Counted in the file, not among the findings, which a shard has only some
  // of.
  std::map<std::string, std::vector<unsigned>> Counts;
  for (auto OnLine : groupByLine(Outcome.Findings)) {
    const Location &Where = OnLine[0].Where;
    Baseline::Entry Key =
        entryFor(OnLine[0], RootOf(Where.Path), Outcome.Texts);
    std::vector<unsigned> &InFile = Counts[Where.Path];
    if (InFile.empty())
      InFile = countEqualLines(Outcome.Texts.lines(Where.Path));
    unsigned Equal =
        Where.Line - 1 < InFile.size() ? InFile[Where.Line - 1] : 0;
    spreadFingerprint(hashOf(Key.Path + "\n" + Key.Check + "\n" + Key.Source +
                             "\n" + std::to_string(Equal)),
                      OnLine);
  }
}

static std::string folderOf(const std::string &Path) {
  return sys::path::parent_path(resolvePath(Path)).str();
}

Expected<Baseline> Baseline::load(const std::string &Path) {
  return readVersionedJson<Baseline>(Path, "baseline", [&](const Json &File) {
    Baseline Loaded;
    Loaded.Folder = folderOf(Path);
    for (const Json &Known :
         File.at("findings").get_ref<const Json::array_t &>())
      Loaded.Entries.insert({Known.at("path"), Known.at("check"),
                             Known.at("source"), Known.at("context")});
    return Loaded;
  });
}

std::string Baseline::textFor(const std::string &Path, Report Outcome) {
  Json Entries = Json::array();
  for (auto OnLine : groupByLine(Outcome.Findings)) {
    Entry Known = entryFor(OnLine[0], folderOf(Path), Outcome.Texts);
    Entries.push_back({{"path", Known.Path},
                       {"check", Known.Check},
                       {"source", Known.Source},
                       {"context", Known.Context}});
  }
  return Json{{"version", 1}, {"findings", Entries}}.dump(2) + "\n";
}

void Baseline::subtractFrom(Report &Outcome) const {
  std::multiset<Entry> Unused = Entries;
  using LineOfCheck = std::tuple<std::string, unsigned, std::string>;
  auto LineOf = [](const Finding &Fault) {
    return LineOfCheck{Fault.Where.Path, Fault.Where.Line, Fault.Check};
  };
  std::map<LineOfCheck, Entry> Left;
  for (const Finding &Fault : Outcome.Findings)
    if (auto [Line, IsNew] = Left.try_emplace(LineOf(Fault)); IsNew)
      Line->second = entryFor(Fault, Folder, Outcome.Texts);
  // Exact matches go first, so that a new copy of a known line is the one left.
  for (bool Exactly : {true, false})
    std::erase_if(Left, [&](const auto &Line) {
      Entry Wanted = Line.second;
      if (!Exactly)
        Wanted.Context.clear();
      auto Found = Unused.lower_bound(Wanted);
      if (Found == Unused.end() ||
          Wanted != Entry{Found->Path, Found->Check, Found->Source,
                          Exactly ? Found->Context : ""})
        return false;
      Unused.erase(Found);
      return true;
    });
  std::erase_if(Outcome.Findings, [&](const Finding &Fault) {
    return !Left.contains(LineOf(Fault));
  });
}

} // namespace cudalint
