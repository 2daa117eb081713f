#include "support/Printable.h"
#include "support/Signals.h"
#include "tool/cli/Commands.h"

#include "llvm/Config/llvm-config.h"

using namespace cudalint;
using namespace llvm;

ArrayRef<CommandInfo> cudalint::commandTable() {
  static const CommandInfo Table[] = {
      {"", "[options] PATH... [-- NVCC-FLAGS]", "lint files and folders", lint},
      {"verify", "[options] FILE [-- NVCC-FLAGS]", "run kernels on the GPU",
       nullptr},
      {"doctor", "[options] [FILE...]",
       "check that toolkit, driver and GPU fit together", nullptr},
      {"server", "[options] [-- NVCC-FLAGS]",
       "speak the Language Server Protocol", serve},
      {"explain", "CHECK", "show a check's page", explain},
      {"init", "[FOLDER]", "draft a .cudalint.yaml", init},
      {"merge", "REPORT.json...", "join the reports of shards", merge},
      {"completion", "bash|zsh|fish", "print a completion script",
       printCompletion},
      {"man", "", "print the man page", printManual},
  };
  return Table;
}

static ExitStatus runCommand(Options &Given) {
  for (const CommandInfo &Command : commandTable().drop_front())
    if (Command.Run && !Given.Paths.empty() && Given.Paths[0] == Command.Name) {
      Given.Paths.erase(Given.Paths.begin());
      return Command.Run(Given);
    }
  if (Given.Paths.empty() &&
      (Given.ExportCommands || !Given.ChangedSince.empty()))
    Given.Paths = {"."};
  if (!Given.StdinName.empty()) {
    if (!Given.Paths.empty() || Given.Fix)
      throw Refusal("--stdin-filename takes no other path, and no --fix; "
                    "--diff prints the fixes");
    Given.Paths = {Given.StdinName};
  }
  if (Given.Paths.empty())
    throw Refusal("no path given; try 'cudalint src/' or 'cudalint --help'");
  if (Given.ShowFlags)
    return showFlags(Given);
  return Given.ExportCommands ? exportCompileCommands(Given) : lint(Given);
}

static ExitStatus run(ArrayRef<std::string> Arguments) {
  if (!Arguments.empty() && Arguments[0] == "verify")
    return verify(Arguments.drop_front());
  if (!Arguments.empty() && Arguments[0] == "doctor")
    doctor(Arguments.drop_front());
  Options Given = parseOptions(Arguments);
  if (Given.Help)
    printHelp();
  else if (Given.Version)
    outs() << "cudalint " CUDALINT_VERSION " (Clang " LLVM_VERSION_STRING ")\n";
  else if (Given.ListChecks)
    printChecks();
  else if (Given.PluginPath)
    return printPluginPath();
  else
    return runCommand(Given);
  return Clean;
}

static int refuse(StringRef Cause) {
  outs().flush();
  outs().clear_error();
  errs() << "cudalint: error: " << toPrintable(Cause) << '\n';
  return CouldNotRun;
}

int main(int Count, char **Arguments) try {
  ExitStatus Status =
      run(std::vector<std::string>(Arguments + 1, Arguments + Count));
  outs().flush();
  if (outs().has_error())
    return refuse("cannot write the report: " + outs().error().message());
  return Status;
} catch (const Interrupted &) {
  return CouldNotRun;
} catch (const std::bad_alloc &) {
  return refuse("out of memory");
} catch (const std::exception &Error) {
  return refuse(Error.what());
}
