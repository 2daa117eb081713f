#include "tool/plugin/HostFlags.h"

#include "tool/project/NvccCommand.h"

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cudalint {

llvm::Expected<CompileFlags> flagsOf(Preprocessor &PP) {
  CompileFlags Flags;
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
      if (llvm::Error Failed = addNvccFlags("-D" + Macro, "", Flags))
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
