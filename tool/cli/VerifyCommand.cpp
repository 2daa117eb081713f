// The verifier and the doctor are programs of their own, so that they can be
// built where there is a GPU and no LLVM. `cudalint verify` first finds the
// file's own flags, which takes the project model.

#include "runtime-check/cli/Options.h"
#include "support/Process.h"
#include "tool/cli/Workspace.h"
#include "tool/project/Discovery.h"
#include "tool/project/NvccCommand.h"
#include "toolkit/NvccFlags.h"

#include "llvm/Support/Errno.h"

using namespace llvm;

namespace cudalint {

[[noreturn]] static void becomeSibling(const std::string &Name,
                                       std::vector<std::string> Words) {
  Words.insert(Words.begin(), ownExecutable().parent_path() / Name);
  replaceProcess(Words);
  throw Refusal("cannot run '" + Words[0] + "': " + sys::StrError());
}

/// The user's own flags, \p Extra, go where they win: after the macros and
/// before the folders.
static std::vector<std::string> nvccFlagsOf(const Unit &File,
                                            ArrayRef<std::string> Extra) {
  CompileFlags Flags = File.Flags;
  Flags.RelaxedConstexpr |= !Flags.Known;
  Flags.ExtendedLambda |= !Flags.Known;
  std::vector<std::string> Words = Flags.CodeGeneration;
  append_range(Words, nvccSwitchesOf(Flags));
  // nvcc knows no GNU dialects, and no standards of C.
  if (size_t At = Flags.Standard.find("++"); At != std::string::npos)
    Words.push_back("-std=c" + Flags.Standard.substr(At));
  for (Arch Target : File.Archs.empty() ? Flags.Targets : File.Archs)
    Words.push_back("-arch=" + Target.name());
  for (const std::string &Flag : Flags.HostFlags)
    Words.push_back("-Xcompiler=" + Flag);
  for (const std::string &Macro : Flags.Macros)
    Words.push_back(escapeCommas(Macro));
  for (const std::string &Header : Flags.ForcedIncludes)
    Words.push_back("--pre-include=\"" + Header + '"');
  append_range(Words, Extra);
  for (const IncludeDir &Dir : Flags.IncludeDirs)
    Words.push_back(
        (Dir.Search == IncludeDir::Library ? "-isystem=\"" : "-I\"") +
        Dir.Path + '"');
  return Words;
}

/// A program of several files is built with the flags of the first.
static void addOwnFlags(runtime::VerifyOptions &Given) {
  Options Lookup{.Database = Given.Database, .CudaPath = Given.CudaPath};
  copy_if(Given.Paths, std::back_inserter(Lookup.Paths),
          [](StringRef Path) { return kindOf(Path) != FileKind::Other; });
  if (Lookup.Paths.empty())
    return;
  if (Given.NvccFlags)
    Lookup.NvccFlags.emplace();
  Unit File = require(
      Workspace::open(Lookup).Sources.unitFor(resolvePath(Lookup.Paths[0])));
  Given.NvccFlags =
      nvccFlagsOf(File, Given.NvccFlags.value_or(std::vector<std::string>()));
}

void verify(ArrayRef<std::string> Arguments) {
  const std::string OwnOption = "--compile-commands";
  auto Table = runtime::verifyOptionTable();
  Table.push_back(
      {OwnOption, "PATH", &runtime::VerifyOptions::Database, "", "-p"});
  runtime::VerifyOptions Given = runtime::readVerifyOptions(Table, Arguments);
  addOwnFlags(Given);
  std::vector<std::string> Words = Given.Paths;
  for (const auto &[Name, Value] : Given.Used)
    if (Name != OwnOption)
      Words.push_back(Value.empty() ? Name : Name + "=" + Value);
  if (Given.NvccFlags) {
    Words.emplace_back("--");
    append_range(Words, *Given.NvccFlags);
  }
  becomeSibling("cudalint-verify", Words);
}

void doctor(ArrayRef<std::string> Arguments) {
  becomeSibling("cudalint-doctor", Arguments);
}

} // namespace cudalint
