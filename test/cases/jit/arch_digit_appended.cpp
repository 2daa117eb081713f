// The capability's digits are appended one character at a time.
#include <cuda_runtime.h>
#include <nvrtc.h>
#include <string>
void report(nvrtcProgram);
void build(nvrtcProgram unit) {
  cudaDeviceProp p; cudaGetDeviceProperties(&p, 0);
  std::string flag = "-arch=sm_";
  flag.push_back(p.major + '0');
  flag += char('0' + p.minor);
  const char *flags[] = {flag.c_str()};
  if (nvrtcCompileProgram(unit, 1, flags)) report(unit); // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-7]]:21: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-6]]:18: note: it goes into the flag here
}
void fixed(nvrtcProgram unit, int level) {
  char flag[] = "-arch=compute_XX";
  flag[14] = '8'; flag[15] = '0' + level;
  const char *flags[] = {flag};
  if (nvrtcCompileProgram(unit, 1, flags)) report(unit);
}
