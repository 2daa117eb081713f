// One function asks the device, and another compiles.
#include <cuda.h>
#include <nvrtc.h>
#include <cstdio>
#include <string>

void explain(nvrtcProgram unit);

class Compiler {
  int hi_ = 0, lo_ = 0;

public:
  explicit Compiler(CUdevice gpu) {
    cuDeviceGetAttribute(&hi_, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, gpu);
    cuDeviceGetAttribute(&lo_, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, gpu);
  }
  void compile(nvrtcProgram unit) const {
    const std::string flag = "-arch=sm_" + std::to_string(hi_) + std::to_string(lo_);
    const char *flags[] = {flag.c_str()};
    if (nvrtcCompileProgram(unit, 1, flags)) // expect: cuda-jit-arch-unchecked -
    // CHECK-MESSAGES: [[@LINE-1]]:9: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
    // CHECK-MESSAGES: [[@LINE-8]]:5: note: the capability is read here
    // CHECK-MESSAGES: [[@LINE-5]]:59: note: it goes into the flag here
      explain(unit);
  }
};

static int attribute(CUdevice_attribute which, CUdevice gpu) {
  int value = 0;
  cuDeviceGetAttribute(&value, which, gpu);
  return value;
}

class Session {
  std::string flag_;

public:
  void open(CUdevice gpu) {
    flag_ = "-arch=sm_" +
            std::to_string(attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, gpu)) + "0";
  }
  void compile(nvrtcProgram unit) {
    const char *flags[] = {flag_.c_str()};
    if (nvrtcCompileProgram(unit, 1, flags)) // expect: cuda-jit-arch-unchecked -
    // CHECK-MESSAGES: [[@LINE-1]]:9: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
    // CHECK-MESSAGES: [[@LINE-16]]:3: note: the capability is read here
    // CHECK-MESSAGES: [[@LINE-7]]:28: note: it goes into the flag here
      explain(unit);
  }
};

static int deviceMajor;

void start(CUdevice gpu) {
  cuDeviceGetAttribute(&deviceMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, gpu);
}

void compileLater(nvrtcProgram unit) {
  char flag[32];
  std::snprintf(flag, sizeof flag, "-arch=compute_%d0", deviceMajor);
  const char *flags[] = {flag};
  if (nvrtcCompileProgram(unit, 1, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-9]]:3: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-5]]:57: note: it goes into the flag here
    explain(unit);
}
