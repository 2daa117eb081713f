#include "tool/plugin/HostedRun.h"

#include "analysis/Pass.h"
#include "tool/passes/LintUnit.h"
#include "tool/project/NvccCommand.h"
#include "tool/report/Suppression.h"

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SetOperations.h"

#include <dlfcn.h>

using namespace clang;

namespace cudalint {

static std::string ownLibrary() {
  Dl_info Info{};
  dladdr(reinterpret_cast<void *>(&ownLibrary), &Info);
  return Info.dli_fname ? resolvePath(Info.dli_fname) : "";
}

/// A plugin is not handed the command line, so it is read back from its
/// effects.
static llvm::Expected<CompileFlags> flagsOf(Preprocessor &Host) {
  CompileFlags Flags;
  const LangOptions &Options = Host.getLangOpts();
  if (Options.CUDA)
    Flags.Lang = Language::Cuda;
  if (Options.CPlusPlus20)
    Flags.Standard =
        LangStandard::getLangStandardForKind(Options.LangStd).getName();

  const HeaderSearchOptions &Search =
      Host.getHeaderSearchInfo().getHeaderSearchOpts();
  for (const HeaderSearchOptions::Entry &Dir : Search.UserEntries) {
    SmallString<256> Path(Dir.Path);
    Host.getFileManager().makeAbsolutePath(Path);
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
  for (const auto &[Macro, IsUndefined] : Host.getPreprocessorOpts().Macros) {
    if (Macro.starts_with(NvccFlagsMacro)) {
      Flags.Known = true;
      if (llvm::Error Failed = addNvccFlags("-D" + Macro, "", Flags))
        return Failed;
    } else if (!Macro.starts_with("__CUDA_ARCH") &&
               !Macro.starts_with("__clang") && !Macro.starts_with("__GCC_")) {
      Flags.Macros.push_back((IsUndefined ? "-U" : "-D") + Macro);
    }
  }
  for (const std::string &Header : Host.getPreprocessorOpts().Includes)
    if (!Header.starts_with("__clang"))
      Flags.ForcedIncludes.push_back(Header);
  return Flags;
}

llvm::Expected<Report> lintHostedFile(Preprocessor &Host,
                                      const std::set<std::string> &Checks) {
  llvm::Expected<Platform> Machine = Platform::probe("", ownLibrary());
  if (!Machine)
    return Machine.takeError();
  ProjectOptions Options = Machine->projectOptions();
  if (llvm::Error Failed = flagsOf(Host).moveInto(Options.Fallback))
    return Failed;
  llvm::Expected<Project> Sources = Project::open(std::move(Options));
  if (!Sources)
    return Sources.takeError();
  const SourceManager &Files = Host.getSourceManager();
  std::string Path = pathOf(Files, Files.getMainFileID());
  llvm::Expected<Unit> File = Sources->unitFor(Path);
  if (!File)
    return File.takeError();
  // No other file stands in for this one's headers here.
  File->NeedsParse |=
      llvm::any_of(File->Includes, [&](const std::string &Header) {
        return Sources->scan(Header).MentionsJit;
      });
  llvm::set_intersect(File->Checks, Checks);
  if (llvm::none_of(Checks, [&](const std::string &Check) {
        return Sources->wants(Check, Path);
      }))
    return Report();
  Cache Shared({}, *Machine);
  LintOptions Defaults;
  std::optional<UnitResult> Known = Shared.findResult(*File, Defaults);
  UnitResult Result =
      Known ? std::move(*Known) : lintUnit({*Machine, Defaults, Shared}, *File);
  std::erase_if(Result.Findings, [&](const Finding &Fault) {
    return !Sources->wants(Fault.Check, Fault.Where.Path);
  });
  SourceLines Lines;
  Suppressions Comments(Lines);
  return Report{mergeFindings(Comments.filter(std::move(Result.Findings))),
                {{Path, Result.State, Result.Reasons}}};
}

} // namespace cudalint
