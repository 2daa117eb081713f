// Drafts a configuration from what the project's build files state.

#include "support/Text.h"
#include "tool/cli/Workspace.h"
#include "tool/project/Discovery.h"
#include "tool/project/Selection.h"
#include "tool/project/StatedFlags.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudalint {
namespace {

struct StatedArchs {
  ArchSet All;
  std::vector<std::string> Origins;
  /// The sets that sources are built for.
  std::set<ArchSet> OfSources;

  void add(ArchSet Stated, const std::string &Origin) {
    if (!std::ranges::includes(All, Stated) && !is_contained(Origins, Origin))
      Origins.push_back(Origin);
    All.merge(Stated);
  }
};

std::vector<std::string> ownFiles(const std::string &Folder,
                                  PathFilter Wanted) {
  return listFiles(Folder, Wanted, [&](StringRef Below) {
    return isVendored(Below, Folder) || isBuildFolder(Below);
  });
}

void addBuilds(const std::string &Folder, const Reader &Ask, BuildFiles &Builds,
               StatedArchs &Found) {
  bool HasProject = hasAnyOf(Folder, {"CMakeLists.txt"});
  for (const std::string &Path : ownFiles(Folder, [&](StringRef Path) {
         return isBuildFile(Path) &&
                !(HasProject && Path.ends_with("/CMakeLists.txt") &&
                  sys::path::parent_path(Path) != Folder);
       }))
    for (const ReadCommand &Command : Builds.read(Path, Ask)) {
      Unit Build{.Origins = FlagOrigins()};
      applyCommand(Command, Ask.Kit, Ask.Files, Build);
      if (Command.IsNvcc && !Command.Sources.empty())
        Found.OfSources.insert(Build.Flags.Targets);
      for (const Arch &Target : Build.Flags.Targets)
        Found.add({Target}, Build.Origins.value()["-arch=" + Target.name()]);
    }
}

/// Scripts and presets give a build its architectures from outside.
void addScripts(const std::string &Folder, StatedArchs &Found) {
  static const Regex List("(CUDA_ARCHITECTURES|TORCH_CUDA_ARCH_LIST|CUDAARCHS|"
                          "arch[= ]+(compute|sm)_)(.*)");
  SourceLines Sources;
  for (const std::string &File : ownFiles(Folder, [](StringRef Path) {
         StringRef Name = sys::path::filename(Path);
         return Name == "CMakePresets.json" || Name.starts_with("Dockerfile") ||
                Name.ends_with(".sh");
       }))
    for (auto [Index, Line] : enumerate(Sources.lines(File)))
      if (SmallVector<StringRef, 4> Parts;
          List.match(Line.split('#').first, &Parts) &&
          !Line.ltrim().starts_with("if"))
        Found.add(archsMentionedIn(cudalint::join(
                      cudalint::split(Parts[3], "=()[]{}:\\"), " ")),
                  displayPath(File) + ":" + std::to_string(Index + 1));
}

std::string draftArchs(const StatedArchs &Found) {
  if (Found.All.empty())
    return "# The build states no architectures, so all of the toolkit's are "
           "checked.\n"
           "# architectures: [80, 90]\n";
  std::string Key =
      "architectures: [" + llvm::join(archNames(Found.All), ", ") + "]\n";
  if (Found.OfSources.size() > 1)
    return "# The build gives its files different architectures, and each run "
           "follows it.\n# " +
           Key;
  return "# From " + toPrintable(joinAsProse(Found.Origins)) +
         ".\n# Without this key, all of the toolkit's are checked.\n" + Key;
}

} // namespace

ExitStatus init(const Options &Given) {
  std::string Folder = resolvePath(Given.Paths.empty() ? "." : Given.Paths[0]);
  std::string Path = (Folder + "/" + ConfigFileName).str();
  if (sys::fs::exists(Path))
    throw Refusal("'" + displayPath(Path) +
                  "' exists already, and is left as it is");

  // A draft needs no toolkit.
  Toolkit Kit =
      findToolkit(Given.CudaPath).value_or(Toolkit{.Release = {13, 0}});
  FileSystem Files;
  Store Answers({.Persistent = false}, "");
  BuildFiles Builds;
  StatedArchs Found;
  addBuilds(Folder, {Kit, Files, Answers, Folder}, Builds, Found);
  if (Found.All.empty())
    addScripts(Folder, Found);
  for (const char *Name : ArchListVariables)
    Found.add(archsMentionedIn(environment(Name)), std::string("$") + Name);
  warnOf(Builds);

  saveAtomically(displayPath(Path),
                 "version: 1\n\n" + draftArchs(Found) +
                     "\n# Each run reads macros, the standard and include "
                     "folders from the build files:\n# see 'cudalint "
                     "--show-flags FILE'. These add to them.\n"
                     "# include-paths: [include]\n"
                     "# defines: [NDEBUG]\n\n"
                     "# checks: ['-cuda-jit-*']\n"
                     "# excludes: [generated]\n");
  errs() << "wrote " << toPrintable(displayPath(Path)) << '\n';
  return Clean;
}

} // namespace cudalint
