#include "tool/linter/Shard.h"

#include "tool/project/Discovery.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {

uint64_t costOf(const Unit &File, const FileSystem &Texts) {
  // The toolkit's and the standard library's headers, in bytes of user code.
  constexpr uint64_t FixedCost = 50'000;
  uint64_t Cost = FixedCost;
  for (const std::string &Path :
       concat<const std::string>(ArrayRef(File.Path), File.Includes))
    Cost += Texts.sizeOf(Path).value_or(0);
  return File.NeedsParse ? Cost * (1 + File.OtherBuilds.size()) : 1;
}

std::set<std::string> takeShare(Shard &Part, ArrayRef<const Unit *> Files,
                                const FileSystem &Texts) {
  std::vector<std::pair<uint64_t, const Unit *>> ByCost;
  for (const Unit *File : Files)
    ByCost.emplace_back(costOf(*File, Texts), File);
  std::ranges::sort(ByCost, std::greater(), [](const auto &Entry) {
    return std::tie(Entry.first, Entry.second->Path);
  });
  std::vector<uint64_t> Load(std::min<size_t>(Part.Count, Files.size()));
  std::map<std::string, size_t> ShardOf;
  std::string Division;
  for (const auto &[Cost, File] : ByCost) {
    auto Lightest = std::ranges::min_element(Load);
    *Lightest += Cost;
    ShardOf[File->Path] = Lightest - Load.begin();
    Division += relativePath(File->OpenedAs, File->Root) + '\0' +
                std::to_string(ShardOf[File->Path]) + '\0';
  }
  Part.Division = utohexstr(xxh3_64bits(Division), /*LowerCase=*/true, 16);
  // A header goes where it is parsed, if it is anywhere.
  for (bool Parsed : {true, false})
    for (const Unit *File : Files)
      for (const std::string &Header : File->Includes)
        if (File->NeedsParse == Parsed && kindOf(Header) == FileKind::Header)
          ShardOf.try_emplace(Header, ShardOf[File->Path]);
  std::set<std::string> Mine;
  for (const auto &[Path, Index] : ShardOf)
    if (Index == Part.Index)
      Mine.insert(Path);
  return Mine;
}

} // namespace cudalint
