// A macro that makes three kernels has its fault once, where it can be mended.
// archs: 90
#define FOR_EACH(i, n) for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)

#define MAP(name, type, result) \
  __global__ void name(type *v, size_t count) { \
    FOR_EACH(i, count) v[i] = result; } // expect: cuda-kernel-index-overflow 90
  // CHECK-MESSAGES: [[@LINE-1]]:14: warning: this loop counts in 32 bits up to a 64-bit limit, and overflows before it reaches 17179869184 [cuda-kernel-index-overflow]
  // CHECK-MESSAGES: [[@LINE+2]]:5: note: with one block of 256 threads and count = 17179869184, which nothing in this file rules out

MAP(negate, float, -v[i])
MAP(twice, float, 2 * v[i])
MAP(square, int, v[i] * v[i])
