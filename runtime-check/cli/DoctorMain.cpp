#include "runtime-check/cli/Doctor.h"
#include "runtime-check/cli/Main.h"
#include "runtime-check/doctor/AskCompilers.h"
#include "runtime-check/doctor/AskDriver.h"

using namespace cudalint::runtime;

int main(int Count, char **Words) {
  return runMain({Words, Words + Count}, {AskNvrtcJob, AskDriverJob, TrialJob},
                 doctor);
}
