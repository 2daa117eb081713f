#include "runtime-check/cli/Main.h"
#include "runtime-check/cli/Verify.h"
#include "runtime-check/compile/Compile.h"
#include "runtime-check/run/Worker.h"

using namespace cudalint::runtime;

int main(int Count, char **Words) {
  return runMain({Words, Words + Count}, {NvrtcJob, WorkerJob}, verify);
}
