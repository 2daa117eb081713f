#include "checks/Catalogue.h"
#include "tool/cli/Commands.h"
#include "tool/project/Selection.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace cudalint {

void printHelp() {
  outs() << "Finds the faults in CUDA code that your own build does not "
            "show.\n\nUsage:\n";
  for (const CommandInfo &Command : commandTable())
    outs() << "  " << left_justify(Command.usage(), 48) << Command.Help << '\n';
  outs() << describeOptions(optionTable(), &Option<Options>::usage,
                            ExitStatusHelp);
}

void printChecks() {
  for (const Check &Entry : allChecks())
    outs() << left_justify(Entry.Name, 26) << ' ' << Entry.summary() << '\n';
}

ExitStatus explain(const Options &Given) {
  const std::vector<std::string> &Names = Given.Paths;
  if (Names.size() != 1)
    throw Refusal("explain needs the name of one check; see --list-checks");
  require(selectChecks(Names[0], allCheckNames(), {}));
  ListSeparator Between("\n");
  for (const std::string &Name : allCheckNames())
    if (matchGlobs(Names[0], Name) == true)
      outs() << Between << findCheck(Name)->Page;
  return Clean;
}

} // namespace cudalint
