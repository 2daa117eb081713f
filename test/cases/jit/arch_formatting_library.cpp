// flags: -std=c++20
// A formatting library, known by its name, carries the capability.
#include <cuda_runtime_api.h>
#include <nvrtc.h>
#include <string>

namespace fmt {
template <class... Args> struct format_string {
  consteval format_string(const char *) {}
};
template <class... Args>
std::string format(format_string<std::type_identity_t<Args>...>, Args &&...);
} // namespace fmt

void explain(nvrtcProgram unit);

void formatted(nvrtcProgram unit, int gpu) {
  cudaDeviceProp info;
  cudaGetDeviceProperties(&info, gpu);
  const std::string define = fmt::format("-DMAJOR={}", info.major);
  const std::string flag = fmt::format("--gpu-architecture=sm_{}{}", info.major, info.minor);
  const char *flags[] = {define.c_str(), flag.c_str()};
  if (nvrtcCompileProgram(unit, 2, flags)) // expect: cuda-jit-arch-unchecked -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: the device's compute capability becomes the architecture flag of 'nvrtcCompileProgram' with no upper limit, so the call fails on any GPU newer than this NVRTC; cap it with 'nvrtcGetSupportedArchs' [cuda-jit-arch-unchecked]
  // CHECK-MESSAGES: [[@LINE-6]]:3: note: the capability is read here
  // CHECK-MESSAGES: [[@LINE-5]]:70: note: it goes into the flag here
    explain(unit);
}
