// What clang-tidy and clangd need from the command.

#include "support/Process.h"
#include "tool/cli/Workspace.h"
#include "tool/project/ClangCommand.h"
#include "tool/project/Discovery.h"
#include "tool/report/Json.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

Expected<ExitStatus> printPluginPath() {
  std::filesystem::path Plugin =
      ownExecutable().parent_path().parent_path() / "lib/libcudalint-tidy.so";
  if (!exists(Plugin))
    return failure("the plugin is missing: " + Plugin.string());
  outs() << Plugin.string() << '\n';
  return Clean;
}

Expected<ExitStatus> exportCompileCommands(const Options &Given) {
  Expected<Workspace> Work = Workspace::open(Given);
  if (!Work)
    return Work.takeError();
  Json Entries = Json::array();
  for (const std::string &File : Work->Files) {
    Expected<Unit> Source = Work->Sources.unitFor(File);
    if (!Source)
      return Source.takeError();
    if (kindOf(File) != FileKind::Header && kindOf(File) != FileKind::Ptx)
      Entries.push_back(
          {{"directory", sys::path::parent_path(File)},
           {"file", File},
           {"arguments", clangCommand(*Source, Work->Machine.Kit)}});
  }
  if (Error Failed = writeOutput(Given, [&](raw_ostream &Out) {
        Out << Entries.dump(2, ' ', false, Json::error_handler_t::replace)
            << '\n';
      }))
    return Failed;
  return Clean;
}

} // namespace cudalint
