#include "tool/project/Project.h"

#include "tool/project/Discovery.h"
#include "tool/project/Git.h"
#include "tool/project/NvccCommand.h"
#include "tool/project/Selection.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace cudalint {

/// Whether a command builds a file as CUDA, whatever its name.
bool Project::isStatedCuda(const std::string &File) {
  const Database *Commands =
      expectedToOptional(databaseFor(File)).value_or(nullptr);
  return Commands && Commands->ByFile.contains(File) &&
         any_of(Commands->ByFile.at(File), [&](const CompileCommand &Command) {
           auto Flags = expectedToOptional(parseCommand(
               Command.Arguments, Command.Directory, Options.Kit, *Texts));
           return Flags && Flags->Lang == Language::Cuda;
         });
}

/// The files that a run over \p Top takes, before the configuration excludes
/// any. Links to other folders of the project are followed, each once.
std::vector<std::string> Project::ownSources(const std::string &Top) {
  const std::string Root = projectRoot(Top);
  std::vector<std::string> Files, Folders{Top};
  for (size_t Next = 0; Next < Folders.size(); ++Next) {
    const std::string Folder = Folders[Next];
    std::set<std::string> Ignored = ignoredByGit(Folder);
    auto IsWanted = [&](StringRef File) {
      if (Ignored.contains(File.str()))
        return false;
      if (kindOf(File) != FileKind::Other)
        return kindOf(File) != FileKind::Python || mayHaveKernels(File, *Texts);
      if (std::string Real = resolvePath(File);
          sys::fs::is_directory(Real) && isWithin(Real, Root) &&
          !isVendoredFor(Folder, Real, Root) && !isBuildFolder(Real) &&
          none_of(Folders, [&](StringRef Known) {
            return isWithin(Real, Known) || isWithin(Known, Real);
          }))
        Folders.push_back(Real);
      return isStatedCuda(File.str());
    };
    for (const std::string &File :
         listFiles(Folder, IsWanted, [&](StringRef Below) {
           return isVendored(Below, Folder) || isBuildFolder(Below) ||
                  Ignored.contains(Below.str());
         }))
      Files.push_back(enter(File));
  }
  return Files;
}

std::string Project::enter(StringRef Path) {
  std::string Real = resolvePath(Path);
  Entered[Real].insert(openedPath(Path));
  return Real;
}

Expected<std::vector<std::string>>
Project::discover(ArrayRef<std::string> Paths) {
  std::set<std::string> Files;
  // A hook passes these, and they are no mistake.
  bool HasPlainPython = false;
  for (const std::string &Path : Paths) {
    ErrorOr<vfs::Status> Status = Texts->virtualFiles()->status(Path);
    if (!Status)
      return failure("cannot read '" + Path +
                     "': " + Status.getError().message());
    if (Status->isDirectory())
      set_union(Files, ownSources(resolvePath(Path)));
    else if (kindOf(Path) == FileKind::Python && !mayHaveKernels(Path, *Texts))
      HasPlainPython = true;
    else
      Files.insert(enter(Path));
  }
  if (!HasPlainPython && all_of(Files, [&](const std::string &File) {
        std::optional<Unit> Made = expectedToOptional(unitFor(File));
        return Made && Made->IsForeign && !Made->NeedsParse;
      }))
    return failure("no CUDA, C or C++ source in '" + llvm::join(Paths, "', '") +
                   "'");
  std::vector<std::string> Wanted;
  for (const std::string &File : Files) {
    Expected<const Config *> Settings = configFor(File);
    if (!Settings)
      return Settings.takeError();
    if ((*Settings)->excludes(File))
      continue;
    if (Expected<const Database *> Commands = databaseFor(File); !Commands)
      return Commands.takeError();
    Wanted.push_back(File);
  }
  return Wanted;
}

Expected<bool> Project::isWanted(const std::string &File) {
  Expected<const Config *> Settings = configFor(File);
  if (!Settings)
    return Settings.takeError();
  return !(*Settings)->excludes(File) && !isVendored(File, rootOf(File)) &&
         none_of(Options.SystemDirs, std::bind_front(isWithin, File)) &&
         (kindOf(File) == FileKind::Python
              ? mayHaveKernels(File, *Texts)
              : kindOf(File) != FileKind::Other || isStatedCuda(File));
}

std::set<std::string> Project::settingsOf(const std::string &File) {
  const std::string &Root = rootOf(File);
  std::set<std::string> Paths = Described.filesRead();
  for (StringRef Folder = File; Folder.contains('/');) {
    Folder = Folder.rsplit('/').first;
    Paths.insert((Folder + "/" + ConfigFileName).str());
  }
  std::string Commands =
      Options.DatabasePath.empty()
          ? Database::locate(sys::path::parent_path(File), Root)
          : Database::fileAt(Options.DatabasePath);
  if (!Commands.empty())
    Paths.insert(resolvePath(Commands));
  return Paths;
}

Expected<const Config *> Project::configFor(const std::string &File) {
  StringRef Folder = sys::path::parent_path(File);
  auto [Entry, IsNew] = ConfigOfFolder.try_emplace(Folder);
  if (IsNew)
    Entry->second = findUpwards(Folder, ConfigFileName);
  const std::string &Home = Entry->second;
  if (!Home.empty() && !Configs.contains(Home)) {
    std::string Path =
        (StringRef(Home).rtrim('/') + "/" + ConfigFileName).str();
    Expected<std::string> Text = Texts->textOf(Path);
    if (!Text)
      return Text.takeError();
    Expected<Config> Parsed = Config::parse(*Text, Path, Options.Kit);
    if (!Parsed)
      return Parsed.takeError();
    Configs.emplace(Home, std::move(*Parsed));
  }
  return &Configs[Home];
}

std::set<std::string> Project::checksFor(const std::string &File) {
  std::set<std::string> Checks = Options.DefaultChecks;
  FileSettings Configured;
  if (auto Settings = expectedToOptional(configFor(File)))
    Configured = (*Settings)->settingsFor(File);
  for (const std::string &List :
       concat<const std::string>(Configured.Checks, Options.Given.Checks))
    Checks = cantFail(selectChecks(List, allCheckNames(), Checks));
  return set_intersection(Checks, Options.AllowedChecks);
}

bool Project::wants(const std::string &Check, const std::string &File) {
  std::optional<const Config *> Settings = expectedToOptional(configFor(File));
  return !Settings ||
         (!(*Settings)->excludes(File) && checksFor(File).contains(Check));
}

const std::string &Project::rootOf(StringRef File) {
  auto [Entry, IsNew] = RootOfFolder.try_emplace(sys::path::parent_path(File));
  if (IsNew)
    Entry->second = projectRoot(File);
  return Entry->second;
}

void Project::invalidate(const std::string &File) {
  for (IncludeGraph &Graph : make_second_range(Graphs))
    Graph.invalidate(File);
  // These are found by their folders, and any new file may be one.
  RootOfFolder.clear();
  ConfigOfFolder.clear();
  DatabaseOfFolder.clear();
  Configs.clear();
  Borrowed.clear();
  Described = {};
  std::erase_if(Databases,
                [&](const auto &Entry) { return Entry.second.Path == File; });
}

void Project::rescan(const std::string &File) {
  for (IncludeGraph &Graph : make_second_range(Graphs))
    Graph.rescan(File);
}

const Store &Project::store() {
  if (!Stored)
    Stored = std::make_unique<Store>(Options.Storage, Options.OwnFile);
  return *Stored;
}

IncludeGraph &Project::graphFor(const std::string &File) {
  const std::string &Root = rootOf(File);
  return Graphs.try_emplace(Root, *Texts, Root, Options.SystemDirs)
      .first->second;
}

std::set<std::string>
Project::sourcesAround(const std::set<std::string> &Files) {
  std::set<std::string> Roots, Sources;
  for (const std::string &File : Files)
    if (const std::string &Root = rootOf(File); Roots.insert(Root).second)
      for (const std::string &Source : ownSources(Root))
        if (auto Settings = expectedToOptional(configFor(Source));
            Settings && !(*Settings)->excludes(Source) &&
            kindOf(Source) != FileKind::Header &&
            kindOf(Source) != FileKind::Python)
          Sources.insert(Source);
  return Sources;
}

Expected<const Database *> Project::databaseFor(const std::string &File) {
  StringRef Folder = sys::path::parent_path(File);
  auto [Entry, IsNew] =
      DatabaseOfFolder.try_emplace(Folder, Options.DatabasePath);
  std::string &Path = Entry->second;
  if (IsNew && Path.empty())
    Path = Database::locate(Folder, rootOf(File));
  if (Path.empty())
    return nullptr;
  if (!Databases.contains(Path)) {
    Expected<Database> Loaded = Database::load(Path, *Texts);
    if (!Loaded)
      return Loaded.takeError();
    Databases.emplace(Path, std::move(*Loaded));
  }
  return &Databases.at(Path);
}

} // namespace cudalint
