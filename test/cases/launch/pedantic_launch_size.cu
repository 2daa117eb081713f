// Inputs that get a launch refused, with and without the test that rules them out.
// archs: 80
// options: --checks=cuda-pedantic-launch-size
#include <cassert>
__global__ void work(float *v) { v[0] = 1; }
__global__ void optedIn(float *v) { v[0] = 1; }
struct Limits { int shared; };

void empty(float *v, int n) {
  work<<<(n + 255) / 256, 256>>>(v); // expect: cuda-pedantic-launch-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: the grid's x is 0 for an empty input, and the launch is then refused [cuda-pedantic-launch-size]
  work<<<n / 256 + 1, 256>>>(v);
  if (n > 0)
    work<<<(n + 255) / 256, 256>>>(v);
}

void tall(float *v, int rows) {
  if (rows <= 0)
    return;
  work<<<dim3(4, (rows + 15) / 16), 256>>>(v); // expect: cuda-pedantic-launch-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: the grid's y passes 65535 for a large input, and the launch is then refused [cuda-pedantic-launch-size]
  assert(rows < 65536);
  work<<<dim3(4, rows), 256>>>(v);
}

void grows(float *v, int width, const Limits *gpu) {
  const int bytes = width * sizeof(float);
  work<<<1, 256, bytes>>>(v); // expect: cuda-pedantic-launch-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: dynamic shared memory grows with an input, and with no opt-in the launch is refused above 49152 bytes [cuda-pedantic-launch-size]
  if (bytes <= gpu->shared)
    work<<<1, 256, bytes>>>(v);
  cudaFuncSetAttribute(optedIn, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  optedIn<<<1, 256, bytes>>>(v);
}
