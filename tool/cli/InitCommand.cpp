// Drafts a configuration from what the project's build files state.

#include "support/Text.h"
#include "tool/cli/Commands.h"
#include "tool/project/Config.h"
#include "tool/project/Discovery.h"
#include "tool/project/Selection.h"
#include "tool/source/FileSystem.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudalint {

static bool isBuildFile(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  return is_contained({"CMakeLists.txt", "CMakePresets.json", "setup.py",
                       "pyproject.toml", "Makefile"},
                      Name) ||
         Name.starts_with("Dockerfile") || Name.ends_with(".cmake") ||
         Name.ends_with(".mk") || Name.ends_with(".sh");
}

static ArchSet archsStatedOn(StringRef Line) {
  static const Regex List(
      "(CUDA_ARCHITECTURES|TORCH_CUDA_ARCH_LIST|CUDAARCHS)(.*)");
  static const Regex Flag("arch[= ]+((compute|sm)_[0-9]+[af]?)(.*)");
  Line = Line.split('#').first;
  SmallVector<StringRef, 4> Parts;
  ArchSet Archs;
  if (List.match(Line, &Parts) && !Line.ltrim().starts_with_insensitive("if") &&
      !Line.contains("REMOVE"))
    Archs = archsMentionedIn(
        cudalint::join(cudalint::split(Parts[2], "=()[]{}:\\"), " "));
  for (; Flag.match(Line, &Parts); Line = Parts[3])
    Archs.merge(archsMentionedIn(Parts[1]));
  return Archs;
}

ExitStatus init(const Options &Given) {
  std::string Folder = resolvePath(Given.Paths.empty() ? "." : Given.Paths[0]);
  std::string Path = (Folder + "/" + ConfigFileName).str();
  if (sys::fs::exists(Path))
    throw Refusal("'" + displayPath(Path) +
                  "' exists already, and is left as it is");

  ArchSet Archs;
  std::vector<std::string> Origins;
  auto Take = [&](ArchSet Stated, const std::string &Origin) {
    if (!std::ranges::includes(Archs, Stated))
      Origins.push_back(toPrintable(Origin));
    Archs.merge(Stated);
  };
  SourceLines Sources;
  auto IsOthers = [&](StringRef Below) {
    return isVendored(Below, Folder) || isBuildFolder(Below);
  };
  for (const std::string &File : listFiles(Folder, isBuildFile, IsOthers))
    for (auto [Index, Line] : enumerate(Sources.lines(File)))
      Take(archsStatedOn(Line),
           relativePath(File, Folder) + ":" + std::to_string(Index + 1));
  for (const char *Name : ArchListVariables)
    Take(archsMentionedIn(environment(Name)), std::string("$") + Name);

  std::string Text = "version: 1\n\n";
  if (Archs.empty())
    Text += "# The build states no architectures, so all of the toolkit's are "
            "checked.\n"
            "# architectures: [80, 90]\n";
  else
    Text += "# From " + joinAsProse(Origins) +
            ".\n# Without this key, all of the toolkit's are checked.\n"
            "architectures: [" +
            llvm::join(archNames(Archs), ", ") + "]\n";
  Text += "\n# checks: ['-cuda-jit-*']\n"
          "# include-paths: [include]\n"
          "# defines: [NDEBUG]\n"
          "# excludes: [generated]\n";
  saveAtomically(displayPath(Path), Text);
  errs() << "wrote " << toPrintable(displayPath(Path)) << '\n';
  return Clean;
}

} // namespace cudalint
