#include "support/Process.h"
#include "tool/api-scan/ApiScan.h"

using namespace cudalint;

int main(int Count, char **Words) {
  llvm::ExitOnError Require("cudalint-scan-api: ", 2);
  if (Count != 3)
    Require(failure("usage: cudalint-scan-api TOOLKIT FILE"));
  Platform Machine =
      Require(Platform::probe(Words[1], ownExecutable().string()));
  for (const std::string &Line : Require(scanApi(Machine, Words[2])))
    llvm::outs() << Line << '\n';
}
