// Makes a file's units: one for each way in which it is built.

#include "analysis/NameGuesses.h"
#include "analysis/toolkit/ApiTable.h"
#include "support/Text.h"
#include "tool/project/Discovery.h"
#include "tool/project/NvccCommand.h"
#include "tool/project/Project.h"
#include "tool/project/PyTorch.h"
#include "tool/project/Selection.h"
#include "tool/project/StatedFlags.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

/// Commands that differ in their stated targets alone are one build.
static bool mergeTargets(CompileFlags &Known, CompileFlags &Next) {
  CompileFlags Retargeted = Next;
  Retargeted.Targets = Known.Targets;
  Retargeted.CommandArchs = Known.CommandArchs;
  Retargeted.OfLastArch = Known.OfLastArch;
  Retargeted.ResponseFiles = Known.ResponseFiles;
  if (Retargeted != Known || Known.Targets.empty() != Next.Targets.empty())
    return false;
  Known.ResponseFiles.merge(Next.ResponseFiles);
  Known.Targets.merge(Next.Targets);
  Known.CommandArchs.merge(Next.CommandArchs);
  Known.OfLastArch.merge(Next.OfLastArch);
  return true;
}

/// Guesses for a file that has no command: the first neighbour's folders,
/// macros and standard. Targets hide findings, so those of all the neighbours
/// count.
CompileFlags Project::borrowFlags(ArrayRef<const CompileCommand *> Neighbours) {
  auto FlagsOf = [&](const CompileCommand *Command) {
    return expectedToOptional(parseCommand(Command->Arguments,
                                           Command->Directory, Options.Kit,
                                           *Texts))
        .value_or(CompileFlags());
  };
  CompileFlags First = FlagsOf(Neighbours.front());
  // Flags after "--" are followed to the letter, so they get the folders alone.
  if (Options.Given.Flags)
    return {.IncludeDirs = First.IncludeDirs};
  // It would take away the asserts that keep a finding from standing.
  std::erase(First.Macros, "-DNDEBUG");
  CompileFlags Flags{.Standard = First.Standard,
                     .IncludeDirs = First.IncludeDirs,
                     .Macros = First.Macros};
  for (const CompileCommand *Command : Neighbours)
    Flags.Targets.merge(FlagsOf(Command).Targets);
  return Flags;
}

CompileFlags Project::guessFlags(const std::string &File,
                                 const Database *Commands) {
  if (Options.Fallback || !Commands)
    return Options.Fallback.value_or(CompileFlags());
  bool IsCuda =
      kindOf(File) == FileKind::CudaSource || scan(File).hasDeviceCode({});
  auto [Entry, IsNew] =
      Borrowed.try_emplace({sys::path::parent_path(File).str(), IsCuda});
  if (IsNew)
    if (auto Neighbours = Commands->nearest(File, IsCuda); !Neighbours.empty())
      Entry->second = borrowFlags(Neighbours);
  return Entry->second;
}

/// Gives \p Origin to the flags that have none yet.
static void noteOrigin(Unit &Build, const Twine &Origin) {
  if (!Build.Origins)
    return;
  std::vector<std::string> Flags = spellFlags(Build.Flags);
  for (const Arch &Target : Build.Archs)
    Flags.push_back("--arch=" + Target.id());
  for (const std::string &Flag : Flags)
    Build.Origins->try_emplace(Flag, Origin.str());
}

/// Those that the project's build files give \p File, which is opened as \p
/// Place.
std::vector<Unit> Project::readBuildsOf(const std::string &File,
                                        const std::string &Place) {
  FileKind Kind = kindOf(Place);
  if (Options.Fallback || Kind == FileKind::Ptx || Kind == FileKind::Python)
    return {};
  std::vector<Unit> Found;
  for (const ReadCommand &Command : Described.commandsFor(
           Place, isCudaByName(Place) || scan(File).hasDeviceCode({}),
           {Options.Kit, *Texts, store(), rootOf(Place)})) {
    Unit Build{.Path = File, .OpenedAs = Place, .Root = rootOf(Place)};
    if (Options.KeepsOrigins)
      Build.Origins.emplace();
    applyCommand(Command, Options.Kit, *Texts, Build);
    Described.Unbuildable.merge(
        without(Build.Flags.Targets, Options.Kit.archs()));
    if (none_of(Found, [&](Unit &Known) {
          return mergeTargets(Known.Flags, Build.Flags);
        }))
      Found.push_back(std::move(Build));
  }
  return Found;
}

/// At least one, each with its path and its command's flags alone.
Expected<std::vector<Unit>> Project::buildsOf(const std::string &File) {
  std::set<std::string> &Places = Entered[File];
  if (Places.empty())
    Places.insert(File);
  std::map<std::string, std::vector<CompileFlags>> Stated, Guessed;
  std::vector<Unit> Read;
  std::string DatabasePath;
  for (const std::string &Place : Places) {
    Expected<const Database *> Commands = databaseFor(Place);
    if (!Commands)
      return Commands.takeError();
    size_t Before = Read.size();
    if (*Commands)
      DatabasePath = displayPath((*Commands)->Path);
    else
      append_range(Read, readBuildsOf(File, Place));
    if (Read.size() > Before)
      continue;
    if (!*Commands || !(*Commands)->ByFile.contains(File)) {
      Guessed[Place] = {guessFlags(Place, *Commands)};
      continue;
    }
    for (const CompileCommand &Command : (*Commands)->ByFile.at(File)) {
      Expected<CompileFlags> Flags = parseCommand(
          Command.Arguments, Command.Directory, Options.Kit, *Texts);
      if (!Flags)
        return Flags.takeError();
      std::vector<CompileFlags> &Known = Stated[Command.File];
      if (none_of(Known, [&](CompileFlags &Each) {
            return mergeTargets(Each, *Flags);
          }))
        Known.push_back(std::move(*Flags));
    }
  }
  std::vector<Unit> Found =
      Stated.empty() ? std::move(Read) : std::vector<Unit>();
  for (auto &[Place, Commands] : Stated.empty() ? Guessed : Stated)
    for (CompileFlags &Flags : Commands) {
      Found.push_back({.Path = File,
                       .OpenedAs = Place,
                       .Root = rootOf(Place),
                       .Flags = std::move(Flags)});
      if (Options.KeepsOrigins)
        Found.back().Origins.emplace();
      noteOrigin(Found.back(),
                 (Stated.empty() ? "a neighbour in " : "") + DatabasePath);
    }
  return Found;
}

/// Builds name libraries with -I as often as with -isystem.
static void markLibraries(Unit &Build) {
  StringRef Root = Build.Root;
  for (IncludeDir &Dir : Build.Flags.IncludeDirs) {
    bool Installed =
        !isWithin(Dir.Path, Root) &&
        hasAnyOf(Dir.Path, {"ATen", "torch/all.h", "Python.h", "cutlass",
                            "thrust", "cuda_runtime.h"});
    bool Vendored = isWithin(Dir.Path, Root)
                        ? isVendoredFor(Build.OpenedAs, Dir.Path, Root)
                        : StringRef(Dir.Path).contains("-packages/");
    if (!Installed && !Vendored)
      continue;
    Dir.Search = IncludeDir::Library;
    if (std::string Path = displayPath(Dir.Path);
        Build.Origins && Build.Origins->contains("-I" + Path))
      Build.Origins->emplace("-isystem " + Path,
                             Build.Origins->at("-I" + Path));
  }
}

Error Project::addSettings(Unit &Build, const std::string &Subject,
                           bool WithFlags) {
  Expected<const Config *> Settings = configFor(Subject);
  if (!Settings)
    return Settings.takeError();
  FileSettings Merged = (*Settings)->settingsFor(Subject);
  const std::string ConfigPath =
      displayPath(((*Settings)->Folder + "/" + ConfigFileName).str());
  CompileFlags &Flags = Build.Flags;
  for (const std::string &Folder : Merged.IncludePaths)
    Flags.IncludeDirs.push_back({Folder});
  for (const std::string &Macro : Merged.Defines)
    Flags.Macros.push_back("-D" + Macro);
  for (const std::string &Part : Merged.Prelude)
    Flags.ForcedIncludes.push_back(
        Part.ends_with('\n')
            ? store().unpack({{"/prelude.h", Part}}) + "/prelude.h"
            : Part);
  if (Merged.ForNvrtc.value_or(false))
    Build.Compiler = Dialect::nvrtc();
  Build.Archs = Merged.Archs;
  noteOrigin(Build, ConfigPath);

  std::vector<FlagList> Lists;
  if (Merged.Flags && WithFlags)
    Lists.push_back({*Merged.Flags, (*Settings)->Folder});
  if (Unit Trial = Build.Origins ? Build : Unit(); Build.Origins) {
    consumeError(addNvccFlags(Lists, /*WithVariables=*/false, Trial.Flags,
                              Options.Kit, *Texts));
    noteOrigin(Trial, ConfigPath);
    Build.Origins = Trial.Origins;
  }
  if (Options.Given.Flags && WithFlags)
    Lists.push_back({*Options.Given.Flags});
  bool ForNvcc = WithFlags && (Flags.Known || Build.HasReadFlags
                                   ? Flags.RunsNvcc
                                   : !Lists.empty() || isCudaByName(Subject));
  Flags.Known |= !Lists.empty();
  if (Error Failed = addNvccFlags(Lists, ForNvcc, Flags, Options.Kit, *Texts))
    return Failed;
  Merged.apply(Options.Given);
  Build.Archs = Merged.Archs;
  noteOrigin(Build, Options.Given.Flags || !Options.Given.Archs.empty()
                        ? "the command line"
                        : "nvcc's environment variables");
  if (Flags.Targets.empty())
    for (const char *Name : ArchListVariables) {
      Flags.Targets.merge(archsMentionedIn(environment(Name)));
      noteOrigin(Build, Twine("$") + Name);
    }
  markLibraries(Build);
  Build.Checks = checksFor(Subject);
  Build.MinCuda = Merged.MinCuda;
  Build.Releases = ApiTable::get().supported(Merged.MinCuda, Merged.MaxCuda,
                                             Options.Kit.Release);
  return Merged.checkReleases();
}

static SourceScan scanMacroFlags(const CompileFlags &Flags) {
  std::string Text;
  for (StringRef Macro : Flags.Macros)
    if (Macro.consume_front("-D"))
      Text += ("#define " + Macro.split('=').first + " " +
               Macro.split('=').second + "\n")
                  .str();
  return scanSource(Text);
}

/// \p WithKernels is whether it, or a header, has any in some configuration.
static void chooseLanguage(Unit &Build, const SourceScan &Own, bool WithKernels,
                           bool HasCommand) {
  StringRef Name = sys::path::filename(Build.OpenedAs);
  FileKind Kind = kindOf(Name);
  Language Host = Kind == FileKind::CSource ? Language::C : Language::Cxx;
  bool IsCuda = isCudaByName(Name);
  if (Kind == FileKind::Header) {
    IsCuda |= WithKernels || Own.hasDeviceCode(Build.Macros);
  } else if (!IsCuda && Build.Flags.Lang) {
    Build.Lang = *Build.Flags.Lang;
    return;
  } else {
    // A command for the host's compiler outweighs names and macros.
    IsCuda |= Own.syntax({}).Kernel ||
              (!HasCommand &&
               (Name.contains(".cu.") || Own.syntax(Build.Macros).needsNvcc()));
    Build.MayBeCuda = !IsCuda && WithKernels;
    Build.IsForeign = Kind == FileKind::Other && !HasCommand &&
                      !sys::fs::is_directory(Build.Path);
  }
  Build.Lang = IsCuda ? Language::Cuda : Host;
}

/// Code behind the project's own switch for CUDA is built with it on, or never.
static void switchCudaOn(Unit &Build, ArrayRef<const SourceScan *> Scans) {
  for (const SourceScan *Scan : Scans)
    for (const std::set<std::string> &Tested : Scan->Conditionals)
      for (const std::string &Macro : Tested)
        if (guess::isCudaSwitch(Macro) &&
            Build.GuessedSwitches.insert(Macro).second)
          Build.Flags.Macros.insert(Build.Flags.Macros.begin(), "-D" + Macro);
}

/// With nothing stated, a file that includes PyTorch is taken for a part of an
/// extension.
static void guessPyTorchFlags(Unit &Build, ArrayRef<const SourceScan *> Scans) {
  if (Build.Flags.Known || Build.Lang != Language::Cuda ||
      any_of(Build.Flags.Macros,
             [](StringRef Macro) { return Macro.contains("__CUDA_NO_"); }))
    return;
  for (const SourceScan *Scan : Scans)
    for (const SourceScan::Include &Include : Scan->Includes)
      Build.GuessesPyTorchFlags |= isPyTorchHeader(Include.Name);
  if (Build.GuessesPyTorchFlags)
    append_range(Build.Flags.Macros, PyTorchSwitches);
  noteOrigin(Build, "a guess, as PyTorch gives it to every extension");
}

/// Adds what the file and its headers say.
void Project::addContents(Unit &Build, bool HasCommand) {
  IncludeGraph &Graph = graphFor(Build.OpenedAs);
  SourceScan FromFlags = scanMacroFlags(Build.Flags);
  const SourceScan &Own = Graph.scan(Build.Path);
  std::vector<const SourceScan *> Scans{&Own, &FromFlags};
  Graph.walk(Build.OpenedAs, Build.Flags, /*Infer=*/!HasCommand,
             [&](const std::string &, const std::string &Header) {
               if (Header == Build.Path ||
                   !Build.Includes.insert(Header).second)
                 return false;
               Scans.push_back(&Graph.scan(Header));
               return true;
             });
  Build.Macros = cudaMacrosOf(Scans);
  Build.HasUnknownIncludes =
      any_of(Scans, std::mem_fn(&SourceScan::HasUnknownIncludes));
  noteOrigin(Build, "a guess, as a header that it includes is there");
  if (!Build.Flags.Known)
    switchCudaOn(Build, Scans);
  noteOrigin(Build, "a guess, as the name says that it turns CUDA on");

  FileSystem::Text Buffer = Texts->buffer(Build.Path);
  std::optional<Dialect> Given = Buffer ? Buffer->CompiledBy : std::nullopt;
  if (!Given)
    chooseLanguage(Build, Own,
                   any_of(Scans,
                          [&](const SourceScan *Scan) {
                            return Scan->syntax(Build.Macros).Kernel;
                          }),
                   HasCommand);
  if (Build.Lang != Language::Cuda) {
    Build.Compiler = {};
  } else {
    if (Given || !Build.Compiler.IsNvrtc)
      Build.Compiler = Given.value_or(Dialect::nvcc());
    Build.Compiler.HasHostPass &= !Build.Flags.DeviceOnly;
    Build.Flags.LinksLater |= Build.Compiler.IsNvrtc;
  }
  guessPyTorchFlags(Build, Scans);
  Build.MayCompile = !Given && any_of(Scans, [](const SourceScan *Scan) {
    return Scan->hasName("nvrtcCreateProgram");
  });
  // A header's wrapper takes its options from whoever calls it.
  Build.NeedsParse = Build.Lang == Language::Cuda || Build.MayBeCuda ||
                     Build.MayCompile || Build.HasUnknownIncludes ||
                     Own.hasDeviceCode({}) ||
                     any_of(Scans, [&](const SourceScan *Scan) {
                       return Build.isConcernedBy(*Scan);
                     });
}

Expected<Unit> Project::unitFor(const std::string &File) {
  Expected<std::vector<Unit>> Builds = buildsOf(File);
  if (!Builds)
    return Builds.takeError();
  for (Unit &Build : *Builds) {
    bool HasCommand = Build.Flags.Known && !Build.HasReadFlags;
    if (Error Failed = addSettings(Build, Build.OpenedAs))
      return Failed;
    if (kindOf(File) == FileKind::Ptx)
      Build.NeedsParse = false;
    else if (kindOf(File) == FileKind::Python)
      Build.MayCompile = Build.HasUnknownIncludes = true;
    else
      addContents(Build, HasCommand);
  }
  // The one that sees the most speaks for all.
  auto Widest = std::ranges::min_element(*Builds, {}, [](const Unit &Build) {
    return std::pair(Build.Lang != Language::Cuda, !Build.NeedsParse);
  });
  Unit First = std::move(*Widest);
  Builds->erase(Widest);
  for (Unit &Other : *Builds) {
    set_union(First.Includes, Other.Includes);
    First.HasUnknownIncludes |= Other.HasUnknownIncludes;
    First.OtherBuilds.push_back(std::move(Other));
  }
  return First;
}

std::map<std::string, std::set<std::string>>
Project::includersBelow(const std::set<std::string> &Files) {
  std::map<std::string, std::set<std::string>> Includers;
  for (const std::string &File : Files)
    for (Unit &Build :
         expectedToOptional(buildsOf(File)).value_or(std::vector<Unit>())) {
      bool HasCommand = Build.Flags.Known && !Build.HasReadFlags;
      consumeError(addSettings(Build, Build.OpenedAs));
      graphFor(Build.OpenedAs)
          .walk(Build.OpenedAs, Build.Flags, /*Infer=*/!HasCommand,
                [&](const std::string &Includer, const std::string &Header) {
                  bool IsNew = !Includers.contains(Header);
                  Includers[Header].insert(Includer);
                  return IsNew && !Files.contains(Header);
                });
    }
  return Includers;
}

} // namespace cudalint
