// A test of a file's name hides nothing in the branch that it sends PTX to.
#include <cuda.h>
#include <cstring>
#include <string>

void bySearch(CUmodule *unit) {
  std::string file = "kernel.ptx";
  if (file.rfind("ptx") != std::string::npos)
    cuModuleLoad(unit, file.c_str()); // expect: cuda-jit-error-log -
    // CHECK-MESSAGES: [[@LINE-1]]:5: warning: 'cuModuleLoad' compiles PTX here but takes no error log, so a failure cannot say why; use 'cuModuleLoadDataEx' with CU_JIT_ERROR_LOG_BUFFER [cuda-jit-error-log]
}

void byPointer(CUmodule *unit) {
  const char *file = "kernel.ptx";
  if (strstr(file, ".ptx"))
    cuModuleLoad(unit, file); // expect: cuda-jit-error-log -
    // CHECK-MESSAGES: [[@LINE-1]]:5: warning: 'cuModuleLoad' compiles PTX here but takes no error log, so a failure cannot say why; use 'cuModuleLoadDataEx' with CU_JIT_ERROR_LOG_BUFFER [cuda-jit-error-log]
}

void sentElsewhere(CUmodule *unit) {
  const char *file = "kernel.ptx";
  if (!strstr(file, ".ptx"))
    cuModuleLoad(unit, file);
}
