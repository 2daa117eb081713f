#include "tool/cli/Commands.h"
#include "tool/project/Paths.h"
#include "tool/report/SourceLines.h"

#include "llvm/Config/llvm-config.h"

using namespace cudalint;
using namespace llvm;

static Expected<ExitStatus> run(ArrayRef<std::string> Arguments) {
  Expected<Options> Given = parseOptions(Arguments);
  if (!Given)
    return Given.takeError();
  if (Given->Help)
    printHelp();
  else if (Given->Version)
    outs() << "cudalint " CUDALINT_VERSION " (Clang " LLVM_VERSION_STRING ")\n";
  else if (Given->ListChecks)
    printChecks();
  else if (Given->Paths.empty())
    return failure("no path given; try 'cudalint src/' or 'cudalint --help'");
  else if (Given->Paths[0] == "explain")
    return explain(ArrayRef(Given->Paths).drop_front());
  else
    return lint(*Given);
  return Clean;
}

static int refuse(StringRef Cause) {
  errs() << "cudalint: error: " << toPrintable(Cause) << '\n';
  return CouldNotRun;
}

int main(int Count, char **Arguments) try {
  Expected<ExitStatus> Status =
      run(std::vector<std::string>(Arguments + 1, Arguments + Count));
  outs().flush();
  std::error_code Unwritten = outs().error();
  outs().clear_error();
  if (!Status)
    return refuse(toString(Status.takeError()));
  return Unwritten ? refuse("cannot write the report: " + Unwritten.message())
                   : *Status;
} catch (const std::exception &Error) {
  return refuse(Error.what());
}
