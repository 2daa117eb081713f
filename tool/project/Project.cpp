#include "tool/project/Project.h"

#include "support/Text.h"
#include "tool/project/Discovery.h"
#include "tool/project/Git.h"
#include "tool/project/NvccCommand.h"
#include "tool/project/Selection.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace cudalint {

static std::vector<std::string> ownSources(const std::string &Folder) {
  std::set<std::string> Ignored = ignoredByGit(Folder);
  std::vector<std::string> Files = listSources(Folder, [&](StringRef Below) {
    return isVendored(Below, Folder) || isBuildFolder(Below) ||
           Ignored.contains(Below.str());
  });
  erase_if(Files,
           [&](const std::string &File) { return Ignored.contains(File); });
  for (std::string &File : Files)
    File = resolvePath(File);
  return Files;
}

/// nvcc runs the host's preprocessor in GNU mode unless told otherwise.
std::string Unit::standard() const {
  bool IsC = Lang == Language::C;
  if (Flags.Standard.empty() || StringRef(Flags.Standard).contains("++") == IsC)
    return IsC ? "gnu17" : "gnu++17";
  return Flags.Standard;
}

Expected<std::vector<std::string>>
Project::discover(ArrayRef<std::string> Paths) {
  std::set<std::string> Files;
  for (const std::string &Path : Paths) {
    ErrorOr<vfs::Status> Status = Texts->virtualFiles()->status(Path);
    if (!Status)
      return failure("cannot read '" + Path +
                     "': " + Status.getError().message());
    if (Status->isDirectory())
      set_union(Files, ownSources(resolvePath(Path)));
    else if (kindOf(Path) != FileKind::Other)
      Files.insert(resolvePath(Path));
  }
  if (Files.empty())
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

std::set<std::string> Project::checksFor(const Config &Settings,
                                         const std::string &File) const {
  std::set<std::string> Checks = Options.DefaultChecks;
  FileSettings Configured = Settings.settingsFor(File);
  for (const std::string &List :
       concat<const std::string>(Configured.Checks, Options.Given.Checks))
    Checks = cantFail(selectChecks(List, allCheckNames(), Checks));
  return set_intersection(Checks, Options.AllowedChecks);
}

bool Project::wants(const std::string &Check, const std::string &File) {
  std::optional<const Config *> Settings = expectedToOptional(configFor(File));
  return !Settings || (!(*Settings)->excludes(File) &&
                       checksFor(**Settings, File).contains(Check));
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
  std::erase_if(Databases,
                [&](const auto &Entry) { return Entry.second.Path == File; });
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
            kindOf(Source) != FileKind::Header)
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

/// A file that is built several times is checked with its first command, for
/// the targets of all.
static Expected<CompileFlags> mergeCommands(ArrayRef<CompileCommand> Commands,
                                            const Toolkit &Kit,
                                            const FileSystem &Texts) {
  std::optional<CompileFlags> Merged;
  for (const CompileCommand &Command : Commands) {
    Expected<CompileFlags> Flags =
        parseCommand(Command.Arguments, Command.Directory, Kit, Texts);
    if (!Flags)
      return Flags;
    if (!Merged)
      Merged = *Flags;
    Merged->Targets.merge(Flags->Targets);
    Merged->CommandArchs.merge(Flags->CommandArchs);
    Merged->DeviceOnly &= Flags->DeviceOnly;
  }
  return Merged.value_or(CompileFlags());
}

Expected<CompileFlags> Project::commandFor(const std::string &File) {
  Expected<const Database *> Commands = databaseFor(File);
  if (!Commands)
    return Commands.takeError();
  if (*Commands && (*Commands)->ByFile.contains(File))
    return mergeCommands((*Commands)->ByFile.at(File), Options.Kit, *Texts);
  if (Options.Fallback || !*Commands)
    return Options.Fallback.value_or(CompileFlags());

  // A neighbour's folders and macros are better guesses than none.
  bool IsCuda =
      kindOf(File) == FileKind::CudaSource || scan(File).HasDeviceCode;
  const CompileCommand *Neighbour = (*Commands)->nearest(File, IsCuda);
  std::optional<CompileFlags> Flags =
      Neighbour
          ? expectedToOptional(mergeCommands(*Neighbour, Options.Kit, *Texts))
          : std::nullopt;
  if (!Flags)
    return CompileFlags();
  // Flags after "--" are followed to the letter, so they get the folders alone.
  if (Options.Given.Flags)
    return CompileFlags{.IncludeDirs = Flags->IncludeDirs};
  // It would take away the asserts that keep a finding from standing.
  std::erase(Flags->Macros, "-DNDEBUG");
  return CompileFlags{.Standard = Flags->Standard,
                      .IncludeDirs = Flags->IncludeDirs,
                      .Macros = Flags->Macros,
                      .Targets = Flags->Targets};
}

/// Builds name libraries with -I as often as with -isystem.
static void markLibraries(CompileFlags &Flags, StringRef Root) {
  for (IncludeDir &Dir : Flags.IncludeDirs) {
    bool Installed =
        !isWithin(Dir.Path, Root) &&
        hasAnyOf(Dir.Path, {"ATen", "torch/all.h", "Python.h", "cutlass",
                            "thrust", "cuda_runtime.h"});
    bool Vendored = isWithin(Dir.Path, Root)
                        ? isVendored(Dir.Path, Root)
                        : StringRef(Dir.Path).contains("-packages/");
    if (Installed || Vendored)
      Dir.Search = IncludeDir::Library;
  }
}

static Language languageOf(StringRef File, const CompileFlags &Flags,
                           const SourceScan &Scan) {
  FileKind Kind = kindOf(File);
  if (Kind == FileKind::CudaSource || File.ends_with(".cuh"))
    return Language::Cuda;
  if (Kind == FileKind::Header)
    return Scan.HasDeviceCode ? Language::Cuda : Language::Cxx;
  Language Host = Kind == FileKind::CSource ? Language::C : Language::Cxx;
  return Flags.Lang.value_or(Scan.HasKernels ? Language::Cuda : Host);
}

Error Project::addSettings(const Config &Settings, Unit &File) const {
  FileSettings Merged = Settings.settingsFor(File.Path);
  CompileFlags &Flags = File.Flags;
  for (const std::string &Folder : Merged.IncludePaths)
    Flags.IncludeDirs.push_back({Folder});
  for (const std::string &Macro : Merged.Defines)
    Flags.Macros.push_back("-D" + Macro);
  std::vector<FlagList> Lists;
  if (Merged.Flags)
    Lists.push_back({*Merged.Flags, Settings.Folder});
  if (Options.Given.Flags)
    Lists.push_back({*Options.Given.Flags});
  bool ForNvcc = Flags.Known ? Flags.RunsNvcc
                             : !Lists.empty() ||
                                   kindOf(File.Path) == FileKind::CudaSource ||
                                   File.Path.ends_with(".cuh");
  Flags.Known |= !Lists.empty();
  if (Error Failed = addNvccFlags(Lists, ForNvcc, Flags, Options.Kit, *Texts))
    return Failed;
  if (Flags.Targets.empty())
    for (const char *Name : ArchListVariables)
      Flags.Targets.merge(archsMentionedIn(environment(Name)));
  Merged.apply(Options.Given);
  File.Checks = checksFor(Settings, File.Path);
  File.Archs = Merged.Archs;
  File.MinCuda = Merged.MinCuda;
  return Error::success();
}

/// Code behind the project's own switch for CUDA is built with it on, or never.
static void switchCudaOn(Unit &File, IncludeGraph &Graph) {
  std::set<std::string> Switches = Graph.scan(File.Path).CudaSwitches;
  for (const std::string &Header : File.Includes)
    set_union(Switches, Graph.scan(Header).CudaSwitches);
  for (const std::string &Switch : Switches)
    File.Flags.Macros.insert(File.Flags.Macros.begin(), "-D" + Switch);
}

Expected<Unit> Project::unitFor(const std::string &File) {
  Unit Result{File};
  if (Error Failed = commandFor(File).moveInto(Result.Flags))
    return Failed;
  bool HasCommand = Result.Flags.Known;
  Expected<const Config *> Settings = configFor(File);
  if (!Settings)
    return Settings.takeError();
  if (Error Failed = addSettings(**Settings, Result))
    return Failed;
  if (kindOf(File) == FileKind::Ptx) {
    Result.NeedsParse = false;
    return Result;
  }
  markLibraries(Result.Flags, rootOf(File));

  IncludeGraph &Graph = graphFor(File);
  const SourceScan &Scan = Graph.scan(File);
  FileSystem::Text Buffer = Texts->buffer(File);
  std::optional<Dialect> Given = Buffer ? Buffer->CompiledBy : std::nullopt;
  Result.Lang = Given ? Language::Cuda : languageOf(File, Result.Flags, Scan);
  if (Result.Lang == Language::Cuda)
    Result.Compiler = Given.value_or(Dialect::nvcc());
  if (Result.Lang == Language::Cuda && Result.Flags.DeviceOnly)
    Result.Compiler.HasHostPass = false;
  Result.Includes = Graph.closure(File, Result.Flags.IncludeDirs, !HasCommand);
  if (!Result.Flags.Known)
    switchCudaOn(Result, Graph);
  // Host code in a header is checked through one of the files that include it.
  Result.NeedsParse = Result.Lang == Language::Cuda ||
                      Scan.concerns(Result.Checks) || Scan.HasDeviceCode;
  return Result;
}

} // namespace cudalint
