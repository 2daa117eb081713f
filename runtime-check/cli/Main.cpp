#include "runtime-check/cli/Verify.h"
#include "runtime-check/compile/Compile.h"
#include "runtime-check/report/Report.h"
#include "runtime-check/run/Worker.h"
#include "runtime-check/support/Refusal.h"

#include <array>
#include <iostream>

using namespace cudalint::runtime;

int main(int Count, char **Words) try {
  std::vector<std::string> Arguments(Words + 1, Words + Count);
  serveIfChild(Arguments, std::array{NvrtcJob, WorkerJob});

  VerifyOptions Given = parseVerifyOptions(Arguments);
  int Exit = 0;
  if (Given.Help)
    std::cout << verifyHelp();
  else
    Exit = verify(Given);
  if (!std::cout.flush())
    throw Refusal("cannot write the report");
  return Exit;
} catch (const std::exception &Error) {
  std::cerr << "cudalint: error: " << printable(Error.what()) << '\n';
  return 2;
}
