// Architectures and PTX that the toolkit lacks, however they are written.
#include <nvrtc.h>
#include <cstdio>
#include <string>
#include <vector>

void explain(nvrtcProgram unit);

void inList(nvrtcProgram unit, std::vector<std::string> words) {
  words.push_back("-arch=sm_35"); // expect: cuda-toolkit-mismatch -
  std::vector<const char *> flags;
  for (const std::string &word : words)
    flags.push_back(word.c_str());
  if (nvrtcCompileProgram(unit, flags.size(), flags.data()))
    explain(unit);
}

void twoWords(nvrtcProgram unit) {
  const char *flags[] = {"-arch",
                         "compute_85"}; // expect: cuda-toolkit-mismatch -
  if (nvrtcCompileProgram(unit, 2, flags))
    explain(unit);
}

void fromConstant(nvrtcProgram unit) {
  constexpr int level = 30;
  char flag[32];
  std::snprintf(flag, sizeof flag, "-arch=compute_%d", level); // expect: cuda-toolkit-mismatch -
  const char *flags[] = {flag};
  if (nvrtcCompileProgram(unit, 1, flags))
    explain(unit);
}

const char *const kTargetTooNew = R"(
// A comment comes first.
.version 7.0
.target sm_90 // expect: cuda-toolkit-mismatch -
.address_size 64
)";

const std::string kPreamble = ".version 99.0\n"; // expect: cuda-toolkit-mismatch -

const unsigned char kDump[] = {0x0a,
                               0x2e, 0x76, 0x65, 0x72, 0x73, 0x69, 0x6f, // expect: cuda-toolkit-mismatch -
                               0x6e, 0x20, 0x39, 0x39, 0x2e, 0x30, 0x0a, 0};
