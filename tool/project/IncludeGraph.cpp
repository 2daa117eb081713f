#include "tool/project/IncludeGraph.h"

#include "tool/project/Discovery.h"
#include "tool/project/PyTorch.h"
#include "toolkit/PythonEnvironment.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <deque>

using namespace llvm;

namespace cudalint {

/// Larger files are mostly data. They are parsed without a further look.
constexpr uint64_t MaxScannedBytes = 16 << 20;

const SourceScan &IncludeGraph::scan(const std::string &File) {
  auto [Entry, IsNew] = Scans.try_emplace(File);
  if (IsNew && Texts.sizeOf(File))
    if (auto Text = Texts.virtualFiles()->getBufferForFile(
            File, /*FileSize=*/-1, /*RequiresNullTerminator=*/false)) {
      StringRef Bytes = (*Text)->getBuffer().take_front(MaxScannedBytes);
      Entry->second = scanSource(Bytes.str());
      Entry->second.HasUnknownIncludes |= Bytes.size() == MaxScannedBytes;
    }
  return Entry->second;
}

void IncludeGraph::invalidate(const std::string &File) {
  Scans.erase(File);
  RealPaths.clear();
  Hiding.clear();
  ByName.clear();
}

const IncludeGraph::Found &IncludeGraph::lookUp(StringRef Folder,
                                                StringRef Name) {
  std::string Path =
      Name.starts_with("/") ? Name.str() : (Folder + "/" + Name).str();
  auto [Entry, IsNew] = RealPaths.try_emplace(Path);
  if (IsNew && Texts.sizeOf(Path))
    Entry->second = {resolvePath(Path),
                     resolvePath(sys::path::parent_path(Path))};
  return Entry->second;
}

std::optional<IncludeGraph::Found>
IncludeGraph::search(const SourceScan::Include &Include, StringRef Beside,
                     const std::vector<IncludeDir> &Dirs) {
  std::optional<Found> First;
  auto Try = [&](StringRef Folder, bool IsLibrary) {
    if (First)
      return;
    if (const Found &File = lookUp(Folder, Include.Name); !File.Path.empty())
      First = {File.Path, File.Folder, IsLibrary};
  };
  if (!Include.Angled)
    Try(Beside, false);
  for (auto Kind :
       {IncludeDir::Quoted, IncludeDir::Angled, IncludeDir::Library})
    for (const IncludeDir &Dir : Dirs)
      if (Dir.Search == Kind && !Dir.IsLast &&
          !(Include.Angled && Kind == IncludeDir::Quoted))
        Try(Dir.Path, Kind == IncludeDir::Library);
  for (const std::string &Dir : SystemDirs)
    Try(Dir, true);
  for (const IncludeDir &Dir : Dirs)
    if (Dir.IsLast)
      Try(Dir.Path, Dir.Search == IncludeDir::Library);
  return First;
}

/// Whether \p Dir would hide an installed header by accident. A project's
/// "error.h" is meant to win over the system's, and a vendored CUB over the
/// toolkit's.
bool IncludeGraph::hidesInstalledHeader(const IncludeDir &Dir) {
  for (const std::filesystem::path &Entry : entriesNamed(Dir.Path, ""))
    if (Dir.Search != IncludeDir::Library || Texts.sizeOf(Entry.native()))
      for (const std::string &Installed : SystemDirs)
        if (hasAnyOf(Installed, {Entry.filename().native()}) &&
            (Dir.Search != IncludeDir::Quoted ||
             hasAnyOf(Installed, {"cuda_runtime.h", "thrust"})))
          return true;
  return false;
}

static bool hidesAnyOf(const IncludeDir &Guess, ArrayRef<IncludeDir> Stated) {
  if (Stated.empty() || Guess.Search == IncludeDir::Library)
    return false;
  for (const std::filesystem::path &Entry : entriesNamed(Guess.Path, ""))
    for (const IncludeDir &Dir : Stated)
      if (hasAnyOf(Dir.Path, {Entry.filename().native()}))
        return true;
  return false;
}

std::vector<IncludeDir>
IncludeGraph::inferDirs(const SourceScan::Include &Include, StringRef Includer,
                        StringRef Main) {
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
    IncludeDir Dir{Folder.str(), isVendoredFor(Main, Folder, Root)
                                     ? IncludeDir::Library
                                 : Include.Angled ? IncludeDir::Angled
                                                  : IncludeDir::Quoted};
    auto [Hides, IsNew] = Hiding.try_emplace({Dir.Path, Dir.Search});
    if (IsNew)
      Hides->second = hidesInstalledHeader(Dir);
    Dir.IsLast = Hides->second;
    return {Dir};
  }

  // In PyTorch's own tree, an installed copy is of another version.
  if (hasAnyOf(Root, {"c10/macros/Macros.h"}))
    return {};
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

void IncludeGraph::walk(const std::string &File, CompileFlags &Flags,
                        bool Infer, Visitor Visit) {
  std::vector<IncludeDir> &Dirs = Flags.IncludeDirs;
  const size_t Stated = Dirs.size();
  std::deque<Found> Pending{
      {resolvePath(File), sys::path::parent_path(File).str()}};
  auto Follow = [&](const SourceScan::Include &Include) {
    const Found &Includer = Pending.front();
    std::optional<Found> Header = search(Include, Includer.Folder, Dirs);
    if (!Header && Infer && !Include.OnlyTested) {
      for (IncludeDir Dir : inferDirs(Include, Includer.Path, File)) {
        Dir.IsLast |= hidesAnyOf(Dir, ArrayRef(Dirs).take_front(Stated));
        if (!is_contained(Dirs, Dir))
          Dirs.push_back(Dir);
      }
      Header = search(Include, Includer.Folder, Dirs);
    }
    // A library in the tree changes with it, and may need more of its folders.
    if (Header && (!Header->InLibrary || isWithin(Header->Path, Root)) &&
        Visit(Includer.Path, Header->Path))
      Pending.push_back(*Header);
  };
  for (const std::string &Forced : Flags.ForcedIncludes)
    Follow({Forced, /*Angled=*/true});
  for (; !Pending.empty(); Pending.pop_front())
    for (const SourceScan::Include &Include :
         scan(Pending.front().Path).Includes)
      Follow(Include);
}

} // namespace cudalint
