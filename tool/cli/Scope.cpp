#include "tool/cli/Scope.h"

#include "tool/project/Discovery.h"
#include "tool/project/Git.h"
#include "tool/project/Paths.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

Expected<std::vector<std::string>>
affectedSince(const std::string &Revision, Project &Sources,
              std::vector<std::string> Files) {
  std::set<std::string> Roots, Changed;
  for (const std::string &File : Files)
    if (const std::string &Root = Sources.rootOf(File);
        Roots.insert(Root).second) {
      Expected<std::set<std::string>> InRoot = changedSince(Revision, Root);
      if (!InRoot)
        return InRoot.takeError();
      Changed.merge(*InRoot);
    }
  // No #include leads to a deleted file any more, so it is known by its name.
  std::set<StringRef> Deleted;
  for (const std::string &Path : Changed) {
    if (sys::path::filename(Path) == ConfigFileName)
      return Files;
    if (!sys::fs::exists(Path))
      Deleted.insert(sys::path::filename(Path));
  }
  auto IsChanged = [&](const std::string &Path) {
    return Changed.contains(Path) ||
           any_of(Sources.scan(Path).Includes, [&](const auto &Include) {
             return Deleted.contains(sys::path::filename(Include.Name));
           });
  };
  erase_if(Files, [&](const std::string &File) {
    std::optional<Unit> Source = expectedToOptional(Sources.unitFor(File));
    return Source && !IsChanged(File) && none_of(Source->Includes, IsChanged);
  });
  return Files;
}

std::vector<std::string> withIncluders(Project &Sources,
                                       const std::vector<std::string> &Files) {
  std::set<std::string> All(Files.begin(), Files.end()), Headers;
  for (const std::string &File : Files)
    if (kindOf(File) == FileKind::Header)
      Headers.insert(File);
  for (const std::string &File : Sources.sourcesAround(Headers))
    if (std::optional<Unit> Source = expectedToOptional(Sources.unitFor(File));
        Source && Source->NeedsParse &&
        set_intersects(Headers, Source->Includes))
      All.insert(File);
  return {All.begin(), All.end()};
}

uint64_t costOf(const Unit &File) {
  // The toolkit's and the standard library's headers, in bytes of user code.
  constexpr uint64_t FixedCost = 50'000;
  uint64_t Cost = FixedCost;
  for (const std::string &Path :
       concat<const std::string>(ArrayRef(File.Path), File.Includes))
    if (uint64_t Size = 0; !sys::fs::file_size(Path, Size))
      Cost += Size;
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

std::set<std::string>
Shard::select(const std::vector<const Unit *> &Files) const {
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
      ByCost.emplace_back(costOf(*File), File->Path);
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
