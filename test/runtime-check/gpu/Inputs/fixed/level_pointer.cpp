#include "driver_program.h"
#include <sys/mman.h>
#include <stdint.h>
#include <stdio.h>

static const char ptx[] = R"(
.version 7.0
.target sm_75
.address_size 64
.visible .entry answer(.param .u64 out) {
  .reg .u64 %address;
  ld.param.u64 %address, [out];
  st.u32 [%address], 42;
  ret;
}
)";

// The driver takes the pointer's low half for the level, and rejects it only
// if bit 31 is set, which for a variable on the stack is left to chance.
static unsigned &variableWithBit31Set() {
  const size_t bit = size_t(1) << 31;
  void *room = mmap(nullptr, bit + sizeof(unsigned), PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return *reinterpret_cast<unsigned *>(reinterpret_cast<size_t>(room) | bit);
}

int main() {
  enterContext();
  unsigned &level = variableWithBit31Set();
  level = 3;
  CUjit_option keys[] = {CU_JIT_OPTIMIZATION_LEVEL, CU_JIT_ERROR_LOG_BUFFER,
                         CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  char jitLog[8192] = "";
  void *values[] = {reinterpret_cast<void *>(static_cast<uintptr_t>(level)),
                    jitLog, (void *)sizeof(jitLog)};
  CUmodule module;
  const auto jitStatus = cuModuleLoadDataEx(&module, ptx, 3, keys, values);
  if (jitStatus != CUDA_SUCCESS)
    fprintf(stderr, "%s\n", jitLog);
  CHECK(jitStatus);

  CUfunction kernel;
  CUdeviceptr out;
  int answer = 0;
  CHECK(cuModuleGetFunction(&kernel, module, "answer"));
  CHECK(cuMemAlloc(&out, sizeof answer));
  void *arguments[] = {&out};
  CHECK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0));
  CHECK(cuMemcpyDtoH(&answer, out, sizeof answer));
  printf("the answer is %d\n", answer);
}
