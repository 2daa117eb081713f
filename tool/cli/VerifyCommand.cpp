// The verifier and the doctor are programs of their own, so that they can be
// built where there is a GPU and no LLVM. `cudalint verify` first finds the
// file's own flags, which takes the project model.

#include "runtime-check/cli/Options.h"
#include "support/Process.h"
#include "support/Text.h"
#include "tool/cli/Workspace.h"
#include "tool/passes/HostDialect.h"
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
                                            const Platform &Machine,
                                            ArrayRef<std::string> Extra) {
  CompileFlags Flags = File.Flags;
  Flags.RelaxedConstexpr |= !Flags.Known;
  Flags.ExtendedLambda |= !Flags.Known;
  std::vector<std::string> Words = Flags.CodeGeneration;
  append_range(Words, nvccSwitchesOf(Flags));
  // nvcc knows no GNU dialects, and no standards of C.
  if (size_t At = Flags.Standard.find("++"); At != std::string::npos)
    Words.push_back("-std=c" + Flags.Standard.substr(At));
  // A sanitizer's library would keep the driver from mapping memory.
  for (const std::string &Flag : usableHostFlags(Machine, Flags.HostFlags))
    if (!StringRef(Flag).contains("sanitize"))
      Words.push_back("-Xcompiler=" +
                      (Flag.starts_with("-fopenmp") ? "-fopenmp" : Flag));
  for (const std::string &Macro : Flags.Macros)
    Words.push_back(escapeMacro(Macro));
  for (const std::string &Header : Flags.ForcedIncludes)
    Words.push_back("--pre-include=\"" + Header + '"');
  append_range(Words, Extra);
  for (const IncludeDir &Dir : Flags.IncludeDirs)
    Words.push_back((Dir.Search == IncludeDir::Library || Dir.IsLast
                         ? "-isystem=\""
                         : "-I\"") +
                    Dir.Path + '"');
  return Words;
}

/// \p Path with the flags that its project gives it. Of the user's flags and
/// nvcc's variables it has only the targets: the verifier adds the rest.
static Unit unitFor(const std::string &Path, Workspace &Work, bool ForNvrtc) {
  std::map<const char *, std::string> Saved;
  for (const char *Name : {PrependVariable, AppendVariable})
    if (Saved[Name] = environment(Name); ForNvrtc)
      unsetenv(Name);
  filterNvccVariables(
      [](const NvccFlag &Flag) { return Flag.choosesTargets(); });
  Unit File = require(Work.Sources.unitFor(resolvePath(Path)));
  for (const auto &[Name, Value] : Saved)
    if (!Value.empty())
      setenv(Name, Value.c_str(), /*replace=*/1);
  return File;
}

/// A program of several files is built with the flags of the first.
static void addOwnFlags(runtime::VerifyOptions &Given) {
  Options Lookup{.Database = Given.Database, .CudaPath = Given.CudaPath};
  copy_if(Given.Paths, std::back_inserter(Lookup.Paths), [](StringRef Path) {
    return kindOf(Path) != FileKind::Other && kindOf(Path) != FileKind::Ptx;
  });
  if (Lookup.Paths.empty())
    return;
  auto Extra = Given.NvccFlags.value_or(std::vector<std::string>());
  if (Given.NvccFlags)
    Lookup.NvccFlags.emplace();
  for (const NvccFlag &Flag : readNvccFlags(Extra))
    if (Flag.choosesTargets())
      append_range(*Lookup.NvccFlags, Flag.Written);
  Workspace Work = Workspace::open(Lookup);
  Unit File = unitFor(Lookup.Paths[0], Work, Given.UseNvrtc);
  Given.NvccFlags = nvccFlagsOf(File, Work.Machine, Extra);
  ArchSet Targets = File.Archs.empty() ? File.Flags.Targets : File.Archs;
  if (Given.Archs.empty() && !Targets.empty())
    Given.Used.emplace_back("--arch", cudalint::join(archNames(Targets), ","));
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
