#include "tool/project/Changes.h"

#include "tool/project/Discovery.h"
#include "tool/project/Git.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {
namespace {

struct Changes {
  Project &Sources;
  /// Files, and the folders of submodules.
  std::set<std::string> Paths;
  /// No #include leads to a deleted file any more, so it is known by its name.
  std::set<StringRef> Deleted;

  bool lost(StringRef Header) const {
    return Deleted.contains(sys::path::filename(Header));
  }

  /// Whether \p File itself may read differently.
  bool touch(const std::string &File) const {
    for (StringRef Path = File; !Path.empty();
         Path = sys::path::parent_path(Path))
      if (Paths.contains(Path.str()))
        return true;
    const SourceScan &Scan = Sources.scan(File);
    return Scan.HasUnknownIncludes ||
           any_of(Scan.Includes,
                  [&](const auto &Include) { return lost(Include.Name); });
  }

  bool reach(const Unit &Build) const {
    return touch(Build.Path) || Build.HasUnknownIncludes ||
           any_of(Build.Includes, std::bind_front(&Changes::touch, this)) ||
           set_intersects(Build.Flags.ResponseFiles, Paths) ||
           any_of(Build.Flags.ForcedIncludes,
                  std::bind_front(&Changes::lost, this)) ||
           any_of(Build.OtherBuilds, std::bind_front(&Changes::reach, this));
  }

  /// Those of \p Headers that are touched or include what is, among others.
  std::set<std::string> reached(const std::set<std::string> &Headers) const {
    auto Includers = Sources.includersBelow(Headers);
    std::set<std::string> Found;
    std::vector<std::string> Pending;
    for (const std::string &File :
         concat<const std::string>(Headers, make_first_range(Includers)))
      if (touch(File))
        Pending.push_back(File);
    while (!Pending.empty()) {
      auto [File, IsNew] = Found.insert(std::move(Pending.back()));
      Pending.pop_back();
      if (IsNew)
        append_range(Pending, Includers[*File]);
    }
    return Found;
  }
};

} // namespace

Expected<std::vector<std::string>>
affectedSince(const std::string &Revision, Project &Sources,
              std::vector<std::string> Files) {
  Changes Made{Sources};
  std::set<std::string> Roots, Headers;
  for (const std::string &File : Files) {
    if (kindOf(File) == FileKind::Header)
      Headers.insert(File);
    if (const std::string &Root = Sources.rootOf(File);
        Roots.insert(Root).second) {
      Expected<std::set<std::string>> Paths = changedSince(Revision, Root);
      if (!Paths)
        return Paths.takeError();
      Made.Paths.merge(*Paths);
    }
  }
  if (Made.Paths.empty())
    return std::vector<std::string>();
  for (const std::string &Path : Made.Paths) {
    StringRef Name = sys::path::filename(Path);
    if (Name == ConfigFileName || Name == DatabaseFileName)
      return Files;
    if (!sys::fs::exists(Path))
      Made.Deleted.insert(Name);
  }
  std::set<std::string> Reached = Made.reached(Headers);
  erase_if(Files, [&](const std::string &File) {
    if (Headers.contains(File))
      return !Reached.contains(File);
    std::optional<Unit> Source = expectedToOptional(Sources.unitFor(File));
    return Source && !Made.reach(*Source);
  });
  return Files;
}

} // namespace cudalint
