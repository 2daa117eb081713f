// The caller, a destructor, unseen code and a later call can each still show the log.
#include <cuda.h>
#include <nvrtc.h>
#include <cstdio>
#include <stdexcept>
#include <vector>

nvrtcResult compileTheirs(nvrtcProgram unit) { return nvrtcCompileProgram(unit, 0, nullptr); }

struct Program {
  nvrtcProgram unit;
  explicit Program(const char *source) { nvrtcCreateProgram(&unit, source, "a.cu", 0, nullptr, nullptr); }
  ~Program() {
    std::vector<char> why(4096);
    nvrtcGetProgramLog(unit, why.data());
    std::fputs(why.data(), stderr);
    nvrtcDestroyProgram(&unit);
  }
};
void compileGuarded(const char *source) {
  Program program(source);
  if (nvrtcCompileProgram(program.unit, 0, nullptr))
    throw std::runtime_error("failed");
}

void explain(nvrtcProgram unit);
void compileExplained(const char *source) {
  nvrtcProgram unit;
  nvrtcCreateProgram(&unit, source, "a.cu", 0, nullptr, nullptr);
  if (nvrtcCompileProgram(unit, 0, nullptr))
    explain(unit);
  nvrtcDestroyProgram(&unit);
}

CUmodule loadLazily(const char *ptx) {
  char why[512] = {};
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {why, (void *)sizeof why};
  CUlibrary lib;
  CUmodule unit = nullptr;
  if (cuLibraryLoadData(&lib, ptx, keys, slots, 2, nullptr, nullptr, 0))
    return nullptr;
  if (cuLibraryGetModule(&unit, lib))
    std::fputs(why, stderr);
  return unit;
}
