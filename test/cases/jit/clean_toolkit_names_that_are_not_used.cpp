// Text that names what the toolkit lacks, but does not ask for it.
#include <cuda_runtime_api.h>
#include <nvrtc.h>
#include <cstdio>
#include <string>

void explain(nvrtcProgram unit);

static bool compile(nvrtcProgram unit, const char *flag) {
  if (nvrtcCompileProgram(unit, 1, &flag) == NVRTC_SUCCESS)
    return true;
  explain(unit);
  return false;
}

void byVersion(nvrtcProgram unit) {
  int hi, lo;
  nvrtcVersion(&hi, &lo);
  compile(unit, hi < 12 ? "-arch=compute_35" : "-arch=compute_75");
}

void triedFirst(nvrtcProgram unit) {
  if (!compile(unit, "-arch=compute_35"))
    compile(unit, "-arch=compute_75");
}

void forOldDevices(nvrtcProgram unit, const cudaDeviceProp &info) {
  compile(unit, info.major < 5 ? "-arch=compute_30" : "-arch=compute_75");
}

void patched(nvrtcProgram unit, int digit) {
  char flag[] = "-arch=compute_30";
  flag[14] = '0' + digit;
  compile(unit, flag);
}

void inDefine(nvrtcProgram unit) { compile(unit, "-DOLDEST=sm_35"); }

bool searched(const std::string &ptx) { return ptx.find(".version 99.0\n") != ptx.npos; }

std::string finishedLater(int minor) {
  std::printf(".version 7.0\n.target sm_12%d\n", minor);
  return ".version 8.7\n.target sm_10" + std::to_string(minor);
}

const char kOldButGood[] = ".version 3.2\n.target sm_30\n";
