// A capability is followed into a singleton, a static map, and a list of many flags.
#include <cuda.h>
#include <nvrtc.h>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

void showLog(nvrtcProgram program);

static int query(CUdevice device) {
  int major, minor;
  cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
  cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
  return major * 10 + minor;
}

struct Gpu {
  int capability = query(0);
  static Gpu &get() {
    static Gpu only;
    return only;
  }
};
void fromSingleton(nvrtcProgram program) {
  std::string flag = "-arch=sm_" + std::to_string(Gpu::get().capability);
  const char *flags[] = {flag.c_str()};
  if (nvrtcCompileProgram(program, 1, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-17]]:3: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-5]]:51: note: it goes into the flag here
    showLog(program);
}

void fromMap(nvrtcProgram program, CUdevice device) {
  static std::map<int, int> known;
  if (!known.count(device))
    known[device] = query(device);
  std::string flag = "-arch=sm_" + std::to_string(known[device]);
  const char *flags[] = {flag.c_str()};
  if (nvrtcCompileProgram(program, 1, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-30]]:3: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-5]]:51: note: it goes into the flag here
    showLog(program);
}

#define TEN(flag) flag, flag, flag, flag, flag, flag, flag, flag, flag, flag
void lastOfMany(nvrtcProgram program, CUdevice device) {
  std::string flag = "-arch=sm_" + std::to_string(query(device));
  std::vector<const char *> flags = {TEN("-DA"), TEN("-DB"), TEN("-DC"), TEN("-DD"), TEN("-DE"), TEN("-DF")};
  flags.push_back(flag.c_str());
  if (nvrtcCompileProgram(program, flags.size(), flags.data())) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-42]]:3: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-6]]:51: note: it goes into the flag here
    showLog(program);
}
