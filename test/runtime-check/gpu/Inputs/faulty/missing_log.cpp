#include "driver_program.h"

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
  CHECK(cuModuleLoadData(&module, ptx));
}
