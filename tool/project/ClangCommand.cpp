#include "tool/project/ClangCommand.h"

#include "tool/project/NvccCommand.h"

#include "llvm/ADT/StringExtras.h"

namespace cudalint {

static std::vector<std::string> nvccOnlyFlags(const CompileFlags &Flags) {
  std::vector<std::string> Words = nvccSwitchesOf(Flags);
  for (const Arch &Target : Flags.Targets)
    Words.push_back("-arch=" + Target.virtualName());
  for (const Arch &Target : Flags.CommandArchs)
    Words.push_back("-code=" + Target.name());
  return Words;
}

std::vector<std::string> clangCommand(const Unit &File, const Toolkit &Kit) {
  const CompileFlags &Flags = File.Flags;
  bool IsC = File.Lang == Language::C;
  std::vector<std::string> Command{IsC ? "clang" : "clang++",
                                   "-std=" + File.standard()};
  if (File.Lang == Language::Cuda) {
    llvm::append_values(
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
  llvm::append_range(Command, searchAndMacroFlags(Flags, Kit));
  llvm::append_values(Command, "-c", File.Path);
  return Command;
}

std::vector<std::string> searchAndMacroFlags(const CompileFlags &Flags,
                                             const Toolkit &Kit) {
  std::vector<std::string> Words = Flags.HostFlags;
  llvm::append_range(Words, Flags.Macros);
  for (const IncludeDir &Dir : Flags.IncludeDirs)
    llvm::append_values(
        Words, std::array{"-iquote", "-I", "-isystem"}[Dir.Search], Dir.Path);
  for (const std::filesystem::path &Dir : Kit.IncludeDirs)
    if (Dir != "/usr/include") // It must stay behind the standard library.
      llvm::append_values(Words, "-isystem", Dir.string());
  for (const std::string &Header : Flags.ForcedIncludes)
    llvm::append_values(Words, "-include", Header);
  return Words;
}

} // namespace cudalint
