#include "tool/project/Project.h"

#include "tool/project/Discovery.h"
#include "tool/project/NvccCommand.h"
#include "tool/project/Paths.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

static std::vector<std::string> ownSources(StringRef Folder) {
  return listSources(Folder, [&](StringRef Below) {
    return isVendored(Below, Folder) || isBuildFolder(Below);
  });
}

Expected<Project> Project::open(ProjectOptions Options) {
  Project Opened(std::move(Options));
  // Mistakes on the command line are reported before any work is done.
  CompileFlags Ignored;
  if (Opened.Options.ExtraFlags)
    if (Error Failed = addNvccFlags(*Opened.Options.ExtraFlags, "", Ignored))
      return Failed;
  return Opened;
}

Expected<std::vector<std::string>>
Project::discover(ArrayRef<std::string> Paths) {
  std::set<std::string> Files;
  for (const std::string &Path : Paths) {
    sys::fs::file_status Status;
    if (std::error_code Error = sys::fs::status(Path, Status))
      return failure("cannot read '" + Path + "': " + Error.message());
    std::string Resolved = resolvePath(Path);
    if (sys::fs::is_directory(Status))
      for (const std::string &File : ownSources(Resolved))
        Files.insert(resolvePath(File));
    else if (kindOf(Path) != FileKind::Other)
      Files.insert(Resolved);
  }
  if (Files.empty())
    return failure("no CUDA, C or C++ source in '" + join(Paths, "', '") + "'");
  for (const std::string &File : Files)
    if (Expected<const Database *> Commands = databaseFor(File); !Commands)
      return Commands.takeError();
  return std::vector(Files.begin(), Files.end());
}

const std::string &Project::rootOf(StringRef File) {
  auto [Entry, IsNew] = RootOfFolder.try_emplace(sys::path::parent_path(File));
  if (IsNew)
    Entry->second = projectRoot(File);
  return Entry->second;
}

IncludeGraph &Project::graphFor(const std::string &File) {
  const std::string &Root = rootOf(File);
  return Graphs.try_emplace(Root, Root, Options.SystemDirs).first->second;
}

std::set<std::string>
Project::sourcesAround(const std::set<std::string> &Files) {
  std::set<std::string> Roots, Sources;
  for (const std::string &File : Files)
    if (const std::string &Root = rootOf(File); Roots.insert(Root).second)
      for (const std::string &Source : ownSources(Root))
        if (kindOf(Source) != FileKind::Header)
          Sources.insert(resolvePath(Source));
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
    Expected<Database> Loaded = Database::load(Path);
    if (!Loaded)
      return Loaded.takeError();
    Databases.emplace(Path, std::move(*Loaded));
  }
  return &Databases.at(Path);
}

/// A file that is built several times is checked with its first command, for
/// the targets of all.
static Expected<CompileFlags> mergeCommands(ArrayRef<CompileCommand> Commands) {
  std::optional<CompileFlags> Merged;
  for (const CompileCommand &Command : Commands) {
    Expected<CompileFlags> Flags =
        parseCommand(Command.Arguments, Command.Directory);
    if (!Flags)
      return Flags;
    if (Merged)
      Merged->Targets.merge(Flags->Targets);
    else
      Merged = std::move(*Flags);
  }
  return Merged.value_or(CompileFlags());
}

Expected<CompileFlags> Project::flagsFor(const std::string &File) {
  Expected<const Database *> Commands = databaseFor(File);
  if (!Commands)
    return Commands.takeError();
  if (!*Commands)
    return Options.Fallback;
  if (auto Own = (*Commands)->commandsFor(File); !Own.empty())
    return mergeCommands(Own);

  // A neighbour's folders and macros are better guesses than none.
  bool IsCuda =
      kindOf(File) == FileKind::CudaSource || scan(File).HasDeviceCode;
  const CompileCommand *Neighbour = (*Commands)->nearest(File, IsCuda);
  if (!Neighbour)
    return CompileFlags();
  Expected<CompileFlags> Flags = mergeCommands(*Neighbour);
  if (!Flags) {
    consumeError(Flags.takeError());
    return CompileFlags();
  }
  return CompileFlags{.Standard = Flags->Standard,
                      .IncludeDirs = Flags->IncludeDirs,
                      .Macros = Flags->Macros,
                      .Targets = Flags->Targets};
}

/// Builds name libraries with -I as often as with -isystem.
void Project::markLibraries(CompileFlags &Flags, StringRef Root) const {
  for (IncludeDir &Dir : Flags.IncludeDirs) {
    auto Holds = [&](StringRef Name) {
      return sys::fs::exists(Dir.Path + "/" + Name);
    };
    bool Installed =
        !isWithin(Dir.Path, Root) &&
        (Holds("ATen") || Holds("torch/all.h") || Holds("Python.h") ||
         Holds("cutlass") || Holds("thrust") || Holds("cuda_runtime.h"));
    bool Vendored = isWithin(Dir.Path, Root)
                        ? isVendored(Dir.Path, Root)
                        : StringRef(Dir.Path).contains("-packages/");
    if (Installed || Vendored)
      Dir.Search = IncludeDir::Library;
  }
}

static Language languageOf(StringRef File, const CompileFlags &Flags,
                           const SourceScan &Scan) {
  switch (kindOf(File)) {
  case FileKind::CudaSource:
    return Language::Cuda;
  case FileKind::Header:
    return Scan.HasDeviceCode || File.ends_with(".cuh") ? Language::Cuda
                                                        : Language::Cxx;
  case FileKind::CSource:
    return Flags.Lang.value_or(Scan.HasKernels ? Language::Cuda : Language::C);
  default:
    return Flags.Lang.value_or(Scan.HasKernels ? Language::Cuda
                                               : Language::Cxx);
  }
}

Expected<Unit> Project::unitFor(const std::string &File) {
  Expected<CompileFlags> Flags = flagsFor(File);
  if (!Flags)
    return Flags.takeError();
  bool HasCommand = Flags->Known;
  if (Options.ExtraFlags) {
    Flags->Known = true;
    if (Error Failed = addNvccFlags(*Options.ExtraFlags, "", *Flags))
      return Failed;
  }
  markLibraries(*Flags, rootOf(File));

  IncludeGraph &Graph = graphFor(File);
  Unit Result{.Path = File, .Lang = languageOf(File, *Flags, Graph.scan(File))};
  Result.Includes = Graph.closure(File, Flags->IncludeDirs, !HasCommand);
  // Code behind the project's own switch for CUDA is built with it on, or
  // never.
  if (!Flags->Known) {
    std::set<std::string> Switches = Graph.scan(File).CudaSwitches;
    for (const std::string &Header : Result.Includes)
      set_union(Switches, Graph.scan(Header).CudaSwitches);
    for (const std::string &Switch : Switches)
      Flags->Macros.insert(Flags->Macros.begin(), "-D" + Switch);
  }
  Result.Flags = std::move(*Flags);
  // A JIT call in a header is checked when that header is.
  Result.NeedsParse = Result.Lang == Language::Cuda ||
                      Graph.scan(File).MentionsJit ||
                      Graph.scan(File).HasDeviceCode;
  return Result;
}

} // namespace cudalint
