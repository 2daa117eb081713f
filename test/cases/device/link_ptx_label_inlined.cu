// archs: 80
// A second call and a plain loop repeat a label. Braces, %= and __noinline__ keep it apart.
#define SKIP(label) "bra.uni " label "; add.s32 %0, %0, 1; " label ":"
__device__ inline void twice(int &v) { asm volatile("bra.uni A; add.s32 %0, %0, 1; A:" : "+r"(v)); } // expect: cuda-device-link 80
// CHECK-MESSAGES: [[@LINE-1]]:40: error: the PTX label 'A' stands outside braces, and is emitted more than once; this breaks the build for sm_80 [cuda-device-link]
// CHECK-MESSAGES: [[@LINE+10]]:3: note: kernel 'step' calls 'twice' here
// CHECK-MESSAGES: [[@LINE+9]]:16: note: this repeats it
// CHECK-MESSAGES: safe fix: put the PTX in braces
// CHECK-FIXES: replace [[@LINE-5]]
// CHECK-FIXES: |__device__ inline void twice(int &v) { asm volatile("{\n" "bra.uni A; add.s32 %0, %0, 1; A:" "\n}" : "+r"(v)); }
__device__ inline void braced(int &v) { asm volatile("{" SKIP("B") "}" : "+r"(v)); }
__device__ inline void numbered(int &v) { asm volatile(SKIP("C%=") : "+r"(v)); }
__device__ __noinline__ void apart(int &v) { asm volatile(SKIP("D") : "+r"(v)); }
__device__ inline void once(int &v) { asm volatile(SKIP("E") : "+r"(v)); }
__global__ void step(int *v) {
  twice(v[0]), twice(v[1]);
  braced(v[0]), braced(v[1]);
  numbered(v[0]), numbered(v[1]);
  apart(v[0]), apart(v[1]);
  once(v[0]);
  for (int i = 0; i < 4; ++i)
    asm volatile("bra.uni F; add.s32 %0, %0, 1; F:" : "+r"(v[2])); // expect: cuda-device-link 80
    // CHECK-MESSAGES: [[@LINE-1]]:5: warning: the PTX label 'F' stands outside braces, and is emitted more than once; if nvcc unrolls the loop, this breaks the build for sm_80 [cuda-device-link]
    // CHECK-MESSAGES: [[@LINE-3]]:3: note: this repeats it
    // CHECK-MESSAGES: safe fix: put the PTX in braces
    // CHECK-FIXES: replace [[@LINE-4]]
    // CHECK-FIXES: |    asm volatile("{\n" "bra.uni F; add.s32 %0, %0, 1; F:" "\n}" : "+r"(v[2]));
}
__global__ void other(int *v) { once(v[0]); }
