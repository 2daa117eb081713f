// What clang-tidy and clangd need from the command.

#include "support/Process.h"
#include "tool/cli/Workspace.h"
#include "tool/project/ClangCommand.h"
#include "tool/project/Discovery.h"
#include "tool/report/Json.h"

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

ExitStatus exportCompileCommands(const Options &Given) {
  Workspace Work = Workspace::open(Given);

  Json Entries = Json::array();
  for (const std::string &File : Work.Files) {
    Unit Source = require(Work.Sources.unitFor(File));
    if (kindOf(File) != FileKind::Header && kindOf(File) != FileKind::Ptx)
      Entries.push_back(
          {{"directory", sys::path::parent_path(File)},
           {"file", File},
           {"arguments", clangCommand(Source, Work.Machine.Kit)}});
  }
  writeOutput(Given, [&](raw_ostream &Out) {
    Out << Entries.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
  });
  return Clean;
}

} // namespace cudalint
