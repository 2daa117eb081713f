#include "driver_program.h"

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

int main() {
  enterContext();
  unsigned level = 3;
  CUjit_option keys[] = {CU_JIT_OPTIMIZATION_LEVEL};
  void *values[] = {&level};
  CUmodule module;
  CHECK(cuModuleLoadDataEx(&module, ptx, 1, keys, values));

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
