#include "tool/plugin/HostFlags.h"

#include "tool/project/NvccCommand.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cudalint {

static std::vector<std::string> hostDialectOf(const Preprocessor &PP) {
  const LangOptions &Options = PP.getLangOpts();
  auto Defines = [&](const std::string &Name) {
    return StringRef(PP.getPredefines()).contains("#define " + Name + " ");
  };
  std::vector<std::string> Flags;
  for (auto [Flag, IsSet] :
       std::initializer_list<std::pair<const char *, bool>>{
           {"-O2", Defines("__OPTIMIZE__")},
           {"-Os", Defines("__OPTIMIZE_SIZE__")},
           {"-ffast-math", Options.FastMath},
           {"-fPIC", Options.PICLevel && !Options.PIE},
           {"-pthread", Options.POSIXThreads},
           {"-fopenmp", Defines("_OPENMP")},
           {"-funsigned-char", !Options.CharIsSigned},
           {"-fno-exceptions", Options.CPlusPlus && !Options.CXXExceptions},
           {"-fno-rtti", Options.CPlusPlus && !Options.RTTI}})
    if (IsSet)
      Flags.emplace_back(Flag);
  const TargetInfo *Host =
      Options.CUDAIsDevice ? PP.getAuxTargetInfo() : &PP.getTargetInfo();
  if (!Host || !Host->getTriple().isX86())
    return Flags;
  if (const std::string &Cpu = Host->getTargetOpts().CPU;
      !Cpu.empty() && Cpu != "x86-64")
    Flags.push_back("-march=" + Cpu);
  for (const std::string &Feature : Host->getTargetOpts().FeaturesAsWritten)
    Flags.push_back((Feature.starts_with('+') ? "-m" : "-mno-") +
                    Feature.substr(1));
  return Flags;
}

llvm::Expected<CompileFlags> flagsOf(Preprocessor &PP) {
  CompileFlags Flags{.HostFlags = hostDialectOf(PP)};
  const LangOptions &Options = PP.getLangOpts();
  if (Options.CUDA)
    Flags.Lang = Language::Cuda;
  if (Options.CPlusPlus20)
    Flags.Standard =
        LangStandard::getLangStandardForKind(Options.LangStd).getName();

  const HeaderSearchOptions &Search =
      PP.getHeaderSearchInfo().getHeaderSearchOpts();
  for (const HeaderSearchOptions::Entry &Dir : Search.UserEntries) {
    SmallString<256> Path(Dir.Path);
    PP.getFileManager().makeAbsolutePath(Path);
    if (Dir.Group == frontend::Quoted || Dir.Group == frontend::Angled)
      Flags.IncludeDirs.push_back(
          {resolvePath(Path), Dir.Group == frontend::Quoted
                                  ? IncludeDir::Quoted
                                  : IncludeDir::Angled});
    // The driver's own folders, CUDA wrappers among them, follow the user's.
    else if (Path.starts_with(Search.ResourceDir) ||
             Path.str().contains("/include/c++/"))
      break;
    else if (Dir.Group == frontend::System)
      Flags.IncludeDirs.push_back({resolvePath(Path), IncludeDir::Library});
  }
  for (const auto &[Macro, IsUndefined] : PP.getPreprocessorOpts().Macros) {
    if (Macro.starts_with(NvccFlagsMacro)) {
      Flags.Known = true;
      if (llvm::Error Failed =
              addNvccFlags({FlagList{{"-D" + Macro}}}, /*WithVariables=*/false,
                           Flags, Toolkit()))
        return Failed;
    } else if (!Macro.starts_with("__CUDA_ARCH") &&
               !Macro.starts_with("__clang") && !Macro.starts_with("__GCC_")) {
      Flags.Macros.push_back((IsUndefined ? "-U" : "-D") + Macro);
    }
  }
  for (const std::string &Header : PP.getPreprocessorOpts().Includes)
    if (!Header.starts_with("__clang"))
      Flags.ForcedIncludes.push_back(Header);
  return Flags;
}

} // namespace cudalint
