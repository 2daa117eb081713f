// archs: 75 80
// nvcc needs no comma between operands, and the statement is still judged.
__global__ void sum(int *v) {
  asm volatile("redux.sync.add.s32 %0, %1, %2;" : "=r"(v[0]) : "r"(v[1]) "r"(v[2])); // expect: cuda-device-arch-feature 75
}
