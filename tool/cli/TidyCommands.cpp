// What clang-tidy and clangd need from the command.

#include "support/Process.h"
#include "tool/cli/Workspace.h"
#include "tool/passes/Invocation.h"
#include "tool/project/Discovery.h"
#include "tool/project/NvccCommand.h"
#include "tool/report/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

ExitStatus printPluginPath() {
  std::filesystem::path Plugin =
      ownExecutable().parent_path().parent_path() / "lib/libcudalint-tidy.so";
  if (!exists(Plugin))
    throw Refusal("the plugin is missing: " + Plugin.string());
  outs() << Plugin.string() << '\n';
  return Clean;
}

static std::vector<std::string> nvccOnlyFlags(const CompileFlags &Flags) {
  std::vector<std::string> Words = nvccSwitchesOf(Flags);
  for (const Arch &Target : Flags.Targets)
    Words.push_back("-arch=" + Target.virtualName());
  for (const Arch &Target : Flags.CommandArchs)
    Words.push_back("-code=" + Target.name());
  return Words;
}

/// A command that clang-tidy and clangd accept. It carries what only nvcc's
/// flags can say in the macro NvccFlagsMacro, for the plugin to read back.
static std::vector<std::string> clangCommand(const Unit &File,
                                             const Platform &Machine) {
  const Toolkit &Kit = Machine.Kit;
  const CompileFlags &Flags = File.Flags;
  bool IsC = File.Lang == Language::C;
  std::vector<std::string> Command{IsC ? "clang" : "clang++",
                                   "-std=" + File.standard()};
  if (File.Lang == Language::Cuda) {
    append_values(
        Command, "-x", "cuda", "--cuda-host-only",
        "--cuda-path=" + Kit.Root.string(), "-nocudalib", "-fgpu-rdc",
        "-Wno-unknown-cuda-version", "-Wno-c++11-narrowing", "-Wno-register",
        "-Wno-missing-template-arg-list-after-template-kw",
        "-D__CUDACC_VER_MAJOR__=" + std::to_string(Kit.Release.Major),
        "-D__CUDACC_VER_MINOR__=" + std::to_string(Kit.Release.Minor));
  }
  if (File.Lang == Language::Cuda ? Flags.Known : !Flags.CommandArchs.empty())
    Command.push_back(
        ("-D" + NvccFlagsMacro + "=" + llvm::join(nvccOnlyFlags(Flags), " "))
            .str());
  append_range(Command, searchAndMacroFlags(Flags, Machine));
  append_values(Command, "-c", File.OpenedAs);
  return Command;
}

ExitStatus exportCompileCommands(const Options &Given) {
  Workspace Work = Workspace::open(Given);
  Json Entries = Json::array();
  for (const std::string &File : Work.Files) {
    Unit Source = require(Work.Sources.unitFor(File));
    if (kindOf(File) == FileKind::Header || kindOf(File) == FileKind::Ptx ||
        kindOf(File) == FileKind::Python || Source.IsForeign)
      continue;
    for (const Unit &Build :
         concat<const Unit>(ArrayRef(Source), Source.OtherBuilds))
      Entries.push_back({{"directory", sys::path::parent_path(Build.OpenedAs)},
                         {"file", Build.OpenedAs},
                         {"arguments", clangCommand(Build, Work.Machine)}});
  }
  writeOutput(Given, [&](raw_ostream &Out) {
    Out << Entries.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
  });
  return Clean;
}

} // namespace cudalint
