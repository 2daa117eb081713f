// Architectures and PTX that the toolkit lacks, however they are written.
#include <nvrtc.h>
#include <cstdio>
#include <string>
#include <vector>

void explain(nvrtcProgram unit);

void inList(nvrtcProgram unit, std::vector<std::string> words) {
  words.push_back("-arch=sm_35"); // expect: cuda-toolkit-mismatch -
  // CHECK-MESSAGES: [[@LINE-1]]:19: error: 'sm_35' needs a CUDA release before 12.0, but the toolkit is CUDA 13.0 [cuda-toolkit-mismatch]
  // CHECK-MESSAGES: [[@LINE+4]]:7: note: the flag goes to 'nvrtcCompileProgram' here
  std::vector<const char *> flags;
  for (const std::string &word : words)
    flags.push_back(word.c_str());
  if (nvrtcCompileProgram(unit, flags.size(), flags.data()))
    explain(unit);
}

void twoWords(nvrtcProgram unit) {
  const char *flags[] = {"-arch",
                         "compute_85"}; // expect: cuda-toolkit-mismatch -
                         // CHECK-MESSAGES: [[@LINE-1]]:26: error: 'compute_85' is unknown to the toolkit, CUDA 13.0 [cuda-toolkit-mismatch]
                         // CHECK-MESSAGES: [[@LINE+1]]:7: note: the flag goes to 'nvrtcCompileProgram' here
  if (nvrtcCompileProgram(unit, 2, flags))
    explain(unit);
}

void fromConstant(nvrtcProgram unit) {
  constexpr int level = 30;
  char flag[32];
  std::snprintf(flag, sizeof flag, "-arch=compute_%d", level); // expect: cuda-toolkit-mismatch -
  // CHECK-MESSAGES: [[@LINE-1]]:56: error: 'compute_30' needs a CUDA release before 11.0, but the toolkit is CUDA 13.0 [cuda-toolkit-mismatch]
  // CHECK-MESSAGES: [[@LINE+2]]:7: note: the flag goes to 'nvrtcCompileProgram' here
  const char *flags[] = {flag};
  if (nvrtcCompileProgram(unit, 1, flags))
    explain(unit);
}

const char *const kTargetTooNew = R"(
// A comment comes first.
.version 7.0
.target sm_90 // expect: cuda-toolkit-mismatch -
// CHECK-MESSAGES: [[@LINE-1]]:1: error: '.target sm_90' needs '.version 7.8' (CUDA 11.8) or newer, but the module declares 7.0 [cuda-toolkit-mismatch]
.address_size 64
)";

const std::string kPreamble = ".version 99.0\n"; // expect: cuda-toolkit-mismatch -
// CHECK-MESSAGES: [[@LINE-1]]:32: error: '.version 99.0' needs a CUDA release after 13.5, but the toolkit is CUDA 13.0 [cuda-toolkit-mismatch]

const unsigned char kDump[] = {0x0a,
                               0x2e, 0x76, 0x65, 0x72, 0x73, 0x69, 0x6f, // expect: cuda-toolkit-mismatch -
                               // CHECK-MESSAGES: [[@LINE-1]]:32: error: '.version 99.0' needs a CUDA release after 13.5, but the toolkit is CUDA 13.0 [cuda-toolkit-mismatch]
                               0x6e, 0x20, 0x39, 0x39, 0x2e, 0x30, 0x0a, 0};
