#include "driver_program.h"
#include <stdio.h>

static const char ptx[] = R"(
.version 7.0
.target sm_75
.address_size 64
.visible .entry sum() {
  .reg .u32 %value;
  redux.sync.add.u32 %value, %value, 0xffffffff;
  ret;
}
)";

int main() {
  enterContext();
  CUmodule module;
  char jitLog[8192] = "";
  CUjit_option jitKeys[] = {CU_JIT_ERROR_LOG_BUFFER,
                            CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *jitValues[] = {jitLog, (void *)sizeof(jitLog)};
  const auto jitStatus =
      cuModuleLoadDataEx(&module, ptx, 2, jitKeys, jitValues);
  if (jitStatus != CUDA_SUCCESS)
    fprintf(stderr, "%s\n", jitLog);
  CHECK(jitStatus);
}
