#include "tool/project/IncludeGraph.h"

#include "tool/project/Discovery.h"
#include "tool/project/PyTorch.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <deque>

using namespace llvm;

namespace cudalint {

/// Larger files are data. Their first part shows what they are.
constexpr uint64_t MaxScannedBytes = 16 << 20;

const SourceScan &IncludeGraph::scan(const std::string &File) {
  auto [Entry, IsNew] = Scans.try_emplace(File);
  if (IsNew && Texts.sizeOf(File))
    if (auto Text = Texts.virtualFiles()->getBufferForFile(
            File, /*FileSize=*/-1, /*RequiresNullTerminator=*/false)) {
      StringRef Bytes = (*Text)->getBuffer().take_front(MaxScannedBytes);
      Bytes.consume_front(ByteOrderMark);
      Entry->second = scanSource(Bytes.str());
    }
  return Entry->second;
}

void IncludeGraph::invalidate(const std::string &File) {
  Scans.erase(File);
  RealPaths.clear();
  ByName.clear();
}

const std::string &IncludeGraph::lookUp(StringRef Folder, StringRef Name) {
  std::string Path =
      Name.starts_with("/") ? Name.str() : (Folder + "/" + Name).str();
  auto [Entry, IsNew] = RealPaths.try_emplace(Path);
  if (IsNew && Texts.sizeOf(Path))
    Entry->second = resolvePath(Path);
  return Entry->second;
}

std::optional<IncludeGraph::Found>
IncludeGraph::search(const SourceScan::Include &Include, StringRef Includer,
                     const std::vector<IncludeDir> &Dirs) {
  if (!Include.Angled)
    if (auto &Path = lookUp(sys::path::parent_path(Includer), Include.Name);
        !Path.empty())
      return Found{Path};
  for (auto Kind :
       {IncludeDir::Quoted, IncludeDir::Angled, IncludeDir::Library})
    for (const IncludeDir &Dir : Dirs)
      if (Dir.Search == Kind && !(Include.Angled && Kind == IncludeDir::Quoted))
        if (auto &Path = lookUp(Dir.Path, Include.Name); !Path.empty())
          return Found{Path, Kind == IncludeDir::Library};
  for (const std::string &Dir : SystemDirs)
    if (auto &Path = lookUp(Dir, Include.Name); !Path.empty())
      return Found{Path, true};
  return std::nullopt;
}

std::vector<IncludeDir>
IncludeGraph::inferDirs(const SourceScan::Include &Include,
                        StringRef Includer) {
  if (ByName.empty()) {
    std::vector<std::string> Files =
        listSources(Root, [](StringRef) { return false; });
    append_range(Files, make_first_range(Texts.Buffers));
    for (const std::string &File : Files)
      if (isWithin(File, Root))
        ByName[sys::path::filename(File)].insert(File);
  }
  std::string Suffix = "/" + Include.Name;
  // A folder that is meant for sharing beats a sibling's private copy. Then the
  // nearest match is the likeliest, and of those the one least deep.
  auto Rank = [&](StringRef Path) {
    StringRef Folder = Path.drop_back(Suffix.size());
    bool Shared = isWithin(Includer, Folder) ||
                  (is_contained({"include", "inc", "common"},
                                sys::path::filename(Folder).lower()) &&
                   isWithin(Includer, sys::path::parent_path(Folder)));
    auto SharedDepth = std::count(
        Path.begin(), std::ranges::mismatch(Path, Includer).in1, '/');
    return std::tuple(Shared, SharedDepth, -std::ptrdiff_t(Path.count('/')));
  };
  StringRef Best;
  for (StringRef Path : ByName[sys::path::filename(Include.Name)])
    if (Path.ends_with(Suffix) && Path != Includer &&
        (Best.empty() || Rank(Path) > Rank(Best)))
      Best = Path;
  if (!Best.empty()) {
    StringRef Folder = Best.drop_back(Suffix.size());
    // -iquote cannot hide a system header behind a project's of the same name.
    return {{Folder.str(), isVendored(Folder, Root) ? IncludeDir::Library
                           : Include.Angled         ? IncludeDir::Angled
                                                    : IncludeDir::Quoted}};
  }

  std::vector<IncludeDir> Dirs;
  if (isPyTorchHeader(Include.Name) || Include.Name == "Python.h" ||
      Include.Name.starts_with("pybind11/")) {
    if (!PyTorchDirs)
      PyTorchDirs = pyTorchIncludeDirs();
    for (const std::string &Folder : *PyTorchDirs)
      Dirs.push_back({Folder, IncludeDir::Library});
  }
  return Dirs;
}

std::set<std::string> IncludeGraph::closure(const std::string &File,
                                            std::vector<IncludeDir> &Dirs,
                                            bool Infer) {
  std::set<std::string> Included;
  for (std::deque<std::string> Pending{File}; !Pending.empty();
       Pending.pop_front()) {
    const std::string &Includer = Pending.front();
    for (const SourceScan::Include &Include : scan(Includer).Includes) {
      std::optional<Found> Header = search(Include, Includer, Dirs);
      if (!Header && Infer) {
        for (const IncludeDir &Dir : inferDirs(Include, Includer))
          if (!is_contained(Dirs, Dir))
            Dirs.push_back(Dir);
        Header = search(Include, Includer, Dirs);
      }
      // A library in the tree may need further folders of the tree.
      if (Header &&
          (!Header->InLibrary || (Infer && isWithin(Header->Path, Root))) &&
          Header->Path != File && Included.insert(Header->Path).second)
        Pending.push_back(Header->Path);
    }
  }
  return Included;
}

} // namespace cudalint
