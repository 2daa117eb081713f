#include "checks/Catalogue.h"
#include "tool/cli/Commands.h"
#include "tool/project/Paths.h"
#include "tool/project/Selection.h"

#include "llvm/Support/Format.h"

using namespace llvm;

namespace cudalint {

void printHelp() {
  outs()
      << "Finds the faults in CUDA code that your own build does not show.\n\n"
         "Usage:\n"
         "  cudalint [options] PATH... [-- NVCC-FLAGS]   lint files and "
         "folders\n"
         "  cudalint explain CHECK                       show a check's page\n"
         "\nOptions:\n";
  for (const OptionInfo &Option : optionTable()) {
    outs() << "  ";
    if (Option.Letter)
      outs() << '-' << Option.Letter << ", ";
    outs() << "--" << Option.Name << (Option.Value.empty() ? "" : "=")
           << Option.Value << "\n        " << Option.Help << '\n';
  }
  outs()
      << "\nExit status: 0 no findings, 1 findings, 2 could not do the job.\n";
}

void printChecks() {
  for (const Check &Entry : allChecks())
    outs() << left_justify(Entry.Name, 27) << Entry.summary() << '\n';
}

Expected<ExitStatus> explain(ArrayRef<std::string> Names) {
  if (Names.size() != 1)
    return failure("explain needs the name of one check; see --list-checks");
  auto Selected = selectChecks(Names[0], allCheckNames(), {});
  if (!Selected)
    return Selected.takeError();
  interleave(
      *Selected, outs(),
      [](const std::string &Name) { outs() << findCheck(Name)->Page; }, "\n");
  return Clean;
}

} // namespace cudalint
