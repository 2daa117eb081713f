// archs: 75 80
// nvcc needs no comma between operands, and the statement is still judged.
__global__ void sum(int *v) {
  asm volatile("redux.sync.add.s32 %0, %1, %2;" : "=r"(v[0]) : "r"(v[1]) "r"(v[2])); // expect: cuda-device-arch-feature 75
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX feature 'redux' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: ptxas says: Feature 'redux' requires .target sm_80 or higher
}
