// Every way to write the flag carries the capability.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <nvrtc.h>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

void explain(nvrtcProgram unit);

static int capability(int gpu) {
  cudaDeviceProp info;
  if (cudaGetDeviceProperties(&info, gpu) != cudaSuccess)
    std::exit(1);
  return info.major * 10 + info.minor;
}

void appended(nvrtcProgram unit, CUdevice gpu) {
  int hi, lo;
  cuDeviceComputeCapability(&hi, &lo, gpu);
  std::string flag("-arch=");
  flag += "sm_";
  flag.append(std::to_string(hi)).append(std::to_string(lo));
  if (hi == 9)
    flag.push_back('a');
  const char *text = flag.c_str();
  if (nvrtcCompileProgram(unit, 1, &text)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-9]]:3: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-7]]:30: note: it goes into the flag here
    explain(unit);
}

void twoWords(nvrtcProgram unit, int gpu) {
  const std::string name = "compute_" + std::to_string(capability(gpu));
  const char *flags[] = {"--gpu-architecture", name.c_str()};
  if (nvrtcCompileProgram(unit, 2, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-26]]:7: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-5]]:56: note: it goes into the flag here
    explain(unit);
}

void onTheHeap(nvrtcProgram unit, int gpu, bool cubin) {
  char *flags[1] = {static_cast<char *>(std::malloc(64))};
  std::sprintf(flags[0], "-arch=%s_%d", cubin ? "sm" : "compute", capability(gpu));
  if (nvrtcCompileProgram(unit, 1, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-36]]:7: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-4]]:67: note: it goes into the flag here
    explain(unit);
}

void concatenatedInC(nvrtcProgram unit, int gpu) {
  char flag[64], number[8];
  std::snprintf(number, sizeof number, "%d", capability(gpu));
  std::strcpy(flag, "-arch=sm_");
  std::strcat(flag, number);
  const char *flags[] = {flag};
  if (nvrtcCompileProgram(unit, 1, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-49]]:7: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-7]]:46: note: it goes into the flag here
    explain(unit);
}

void beforeTheCallersFlags(nvrtcProgram unit, int gpu, const std::vector<std::string> &more) {
  std::vector<std::string> words{"-std=c++17", "-arch=sm_" + std::to_string(capability(gpu))};
  words.insert(words.end(), more.begin(), more.end());
  std::vector<const char *> flags;
  std::transform(words.begin(), words.end(), std::back_inserter(flags),
                 [](const std::string &word) { return word.c_str(); });
  if (nvrtcCompileProgram(unit, flags.size(), flags.data())) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-62]]:7: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-8]]:77: note: it goes into the flag here
    explain(unit);
}

void copiedByIndex(nvrtcProgram unit, int gpu, const std::vector<std::string> &folders) {
  std::vector<std::string> words;
  for (const std::string &folder : folders)
    words.emplace_back("-I" + folder);
  std::stringstream out;
  out << "--gpu-architecture=" << "sm_" << capability(gpu);
  words.emplace_back(out.str());
  std::vector<const char *> flags(words.size());
  for (std::size_t i = 0; i < words.size(); ++i)
    flags[i] = words[i].c_str();
  if (nvrtcCompileProgram(unit, flags.size(), flags.data())) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-79]]:7: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-8]]:44: note: it goes into the flag here
    explain(unit);
}

void cached(nvrtcProgram unit) {
  static int level = capability(0);
  static const std::string flag = "-arch=sm_" + std::to_string(level);
  const char *flags[] = {flag.data()};
  if (nvrtcCompileProgram(unit, 1, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-90]]:7: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-5]]:64: note: it goes into the flag here
    explain(unit);
}

void fromProperties(nvrtcProgram unit, const cudaDeviceProp &info) {
  const std::string flag = "-arch=sm_" + std::to_string(info.major) + std::to_string(info.minor);
  const char *flags[] = {flag.c_str()};
  if (nvrtcCompileProgram(unit, 1, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-4]]:57: note: it goes into the flag here
    explain(unit);
}

void tiedAndPrefixed(nvrtcProgram unit, int gpu) {
  int hi, lo;
  std::tie(hi, lo) = std::make_pair(capability(gpu) / 10, capability(gpu) % 10);
  std::string flag = std::to_string(hi) + std::to_string(lo);
  flag.insert(0, "-arch=sm_");
  const char *flags[] = {flag.c_str()};
  if (nvrtcCompileProgram(unit, 1, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-112]]:7: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-6]]:37: note: it goes into the flag here
    explain(unit);
}
