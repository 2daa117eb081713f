// The code looks at the capability or at NVRTC, but a new device still gets through.
#include <cuda_runtime_api.h>
#include <nvrtc.h>
#include <algorithm>
#include <cstdio>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

void explain(nvrtcProgram unit);

static int capability() {
  int hi = 0, lo = 0;
  cudaDeviceGetAttribute(&hi, cudaDevAttrComputeCapabilityMajor, 0);
  cudaDeviceGetAttribute(&lo, cudaDevAttrComputeCapabilityMinor, 0);
  return hi * 10 + lo;
}

void versionPrinted(nvrtcProgram unit) {
  int hi, lo, level = capability();
  nvrtcVersion(&hi, &lo);
  std::printf("NVRTC %d.%d for %d\n", hi, lo, level);
  std::cerr << level << '\n';
  const std::string flag = "-arch=sm_" + std::to_string(level);
  const char *flags[] = {flag.c_str()};
  if (nvrtcCompileProgram(unit, 1, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-14]]:3: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-5]]:57: note: it goes into the flag here
    explain(unit);
}

void versionChoosesTheKind(nvrtcProgram unit) {
  int hi, lo;
  nvrtcVersion(&hi, &lo);
  if (hi < 10)
    throw std::runtime_error("NVRTC is too old");
  const std::string flag =
      std::string(hi >= 12 ? "-arch=sm_" : "-arch=compute_") + std::to_string(capability());
  const char *flags[] = {flag.c_str()};
  if (nvrtcCompileProgram(unit, 1, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-29]]:3: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-5]]:79: note: it goes into the flag here
    explain(unit);
}

void floorOnly(nvrtcProgram unit) {
  const std::string flag = "-arch=compute_" + std::to_string(std::max(capability(), 75));
  const char *flags[] = {flag.c_str()};
  if (nvrtcCompileProgram(unit, 1, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-39]]:3: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-5]]:62: note: it goes into the flag here
    explain(unit);
}

void featureSwitch(nvrtcProgram unit) {
  const int level = capability();
  const std::string flag = "-arch=sm_" + std::to_string(level);
  const std::string capped = "-DTUNED_FOR=" + std::to_string(std::min(level, 90));
  std::vector<const char *> flags{flag.c_str(), capped.c_str()};
  if (level >= 80)
    flags.push_back("-DHAS_BF16");
  if (nvrtcCompileProgram(unit, flags.size(), flags.data())) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-53]]:3: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-8]]:57: note: it goes into the flag here
    explain(unit);
}

void retriedAlike(nvrtcProgram unit) {
  const std::string flag = "-arch=sm_" + std::to_string(capability());
  const char *flags[] = {flag.c_str()};
  for (int attempt = 0; attempt < 2; ++attempt)
    if (nvrtcCompileProgram(unit, 1, flags) == NVRTC_SUCCESS) // expect: cuda-jit-arch-unchecked -
    // CHECK-MESSAGES: [[@LINE-1]]:9: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
    // CHECK-MESSAGES: [[@LINE-64]]:3: note: the capability is read here
    // CHECK-MESSAGES: [[@LINE-6]]:57: note: it goes into the flag here
      return;
  explain(unit);
}
