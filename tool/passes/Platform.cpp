#include "tool/passes/Platform.h"

#include "support/Text.h"
#include "tool/passes/Invocation.h"

#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::Expected;
using llvm::StringRef;

namespace cudalint {

static std::string findResourceDir(StringRef OwnFile) {
  StringRef Prefix =
      llvm::sys::path::parent_path(llvm::sys::path::parent_path(OwnFile));
  for (const std::string &Folder : {(Prefix + "/lib/cudalint/clang").str(),
                                    std::string(CLANG_RESOURCE_DIR)})
    if (llvm::sys::fs::exists(Folder + "/include/stddef.h"))
      return Folder;
  return "";
}

Expected<Platform> Platform::probe(StringRef CudaPath, StringRef OwnFile) {
  std::optional<Toolkit> Kit = findToolkit(CudaPath.str());
  if (!Kit)
    return failure(explainMissingToolkit(CudaPath.str()));
  Platform Machine{*Kit, Kit->buildNumber(), findResourceDir(OwnFile)};
  Machine.OwnFile = OwnFile;
  if (Machine.ResourceDir.empty())
    return failure("Clang's built-in headers are missing; install "
                   "libclang-common-22-dev, or install cudalint again");

  auto Invocation = runDriver(Machine, {"-x", "c++", "/dev/null"});
  if (!Invocation)
    return Invocation.takeError();
  Machine.SystemDirs.assign(Kit->IncludeDirs.begin(), Kit->IncludeDirs.end());
  for (const auto &Entry : (*Invocation)->getHeaderSearchOpts().UserEntries) {
    Machine.SystemDirs.push_back(Entry.Path);
    // The driver reaches the standard library through GCC's own folder.
    if (auto [Gcc, Rest] = StringRef(Entry.Path).split("/../../");
        !Rest.empty() && Machine.GccHeaders.empty())
      Machine.GccHeaders = Gcc.str() + "/include";
    if (!Machine.GccVersion && llvm::sys::fs::exists(Entry.Path + "/cmath"))
      Machine.GccVersion = Version::parse(numberAfter(Entry.Path, "c++/"))
                               .value_or(Version{12})
                               .Major;
  }
  if (!Machine.GccVersion)
    return failure(
        "the C++ standard library's headers are missing; install g++");
  return Machine;
}

} // namespace cudalint
