// Splits a run between machines.

#include "tool/linter/Schedule.h"
#include "tool/project/Discovery.h"

using namespace llvm;

namespace cudalint {

uint64_t costOf(const Unit &File, const FileSystem &Texts) {
  // The toolkit's and the standard library's headers, in bytes of user code.
  constexpr uint64_t FixedCost = 50'000;
  uint64_t Cost = FixedCost;
  for (const std::string &Path :
       concat<const std::string>(ArrayRef(File.Path), File.Includes))
    Cost += Texts.sizeOf(Path).value_or(0);
  return File.NeedsParse ? Cost : 1;
}

Expected<Shard> Shard::parse(StringRef Text) {
  auto [Number, Of] = Text.split('/');
  Shard Parsed;
  if (Number.getAsInteger(10, Parsed.Index) ||
      Of.getAsInteger(10, Parsed.Count) || Parsed.Index == 0 ||
      Parsed.Index > Parsed.Count)
    return failure("--shard needs K/N with K from 1 to N, not '" + Text + "'");
  --Parsed.Index;
  return Parsed;
}

std::set<std::string> Shard::select(const std::vector<const Unit *> &Files,
                                    const FileSystem &Texts) const {
  // Sources lead, so that a header follows one where it can.
  std::map<std::string, const Unit *> Leader;
  for (bool Headers : {false, true})
    for (const Unit *File : Files)
      if ((kindOf(File->Path) == FileKind::Header) == Headers &&
          Leader.try_emplace(File->Path, File).second && File->NeedsParse)
        for (const std::string &Header : File->Includes)
          if (kindOf(Header) == FileKind::Header)
            Leader.try_emplace(Header, File);

  std::vector<std::pair<uint64_t, std::string>> ByCost;
  for (const Unit *File : Files)
    if (Leader[File->Path] == File)
      ByCost.emplace_back(costOf(*File, Texts), File->Path);
  sort(ByCost, std::greater());
  std::vector<uint64_t> Load(std::min<size_t>(Count, ByCost.size()));
  std::set<std::string> Mine;
  for (const auto &[Cost, Path] : ByCost) {
    auto Lightest = std::ranges::min_element(Load);
    *Lightest += Cost;
    if (Lightest - Load.begin() == Index)
      Mine.insert(Path);
  }
  for (const Unit *File : Files)
    if (Mine.contains(Leader[File->Path]->Path))
      Mine.insert(File->Path);
  return Mine;
}

} // namespace cudalint
