// archs: 80 100
// A named label in inline PTX is defined twice once the loop is unrolled, which only the new target does.
__global__ void count(int *out) {
  int v = *out;
#if __CUDA_ARCH__ >= 1000
#pragma unroll
#else
#pragma unroll 1
#endif
  for (int i = 0; i < 4; ++i)
    asm volatile("bra.uni PAST;\n add.s32 %0, %0, 1;\nPAST:\n" : "+r"(v)); // expect: cuda-device-link 100
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: the PTX label 'PAST' stands outside braces, and is emitted more than once; this breaks the build for sm_100 [cuda-device-link]
    // CHECK-MESSAGES: [[@LINE-3]]:3: note: this repeats it
    // CHECK-MESSAGES: safe fix: put the PTX in braces
    // CHECK-FIXES: replace [[@LINE-4]]
    // CHECK-FIXES: |    asm volatile("{\n" "bra.uni PAST;\n add.s32 %0, %0, 1;\nPAST:\n" "\n}" : "+r"(v));
  *out = v;
}
