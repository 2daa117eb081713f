// Limits hold however the launch is written, and wherever its sizes come from.
// archs: 80 90
#include <algorithm>
#include <cuda.h>
#include <cuda_runtime.h>
#include <functional>

__global__ void work(float *v) { v[0] = 1; }
__global__ void __launch_bounds__(128) small(float *v) { v[0] = 1; }
__global__ void __cluster_dims__(2) paired(float *v, int n);
int limited(int wanted);

static void helper(float *v, int threads) {
  work<<<1, threads>>>(v); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the block's x is 2048, above the limit of 1024, so the launch is refused [cuda-launch-shape]
  // CHECK-MESSAGES: [[@LINE+2]]:32: note: 'helper' is called here
}
void throughHelper(float *v) { helper(v, 2048); }

void chosen(float *v, bool big) {
  work<<<1, big ? 2048 : 256>>>(v); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the block's x is 2048, above the limit of 1024, so the launch is refused [cuda-launch-shape]
}

void chosenAndRuledOut(float *v, bool big) {
  int threads = big ? 2048 : 256;
  if (!big)
    work<<<1, threads>>>(v);
}

void clampedTooHigh(float *v, int n) {
  small<<<1, std::min(n, 256)>>>(v); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the block has 256 threads, and 'small' is bounded to 128, so the launch is refused [cuda-launch-shape]
  // CHECK-MESSAGES: [[@LINE-25]]:40: note: its __launch_bounds__ are here
  small<<<1, std::min(n, 128)>>>(v);
}

void deep(float *v) {
  work<<<1, dim3(1, 1, 128)>>>(v); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the block's z is 128, above the limit of 64, so the launch is refused [cuda-launch-shape]
}

void roundedDownToNothing(float *v) {
  const int n = 100;
  work<<<n / 256, 256>>>(v); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the grid's x is 0, so the launch is refused [cuda-launch-shape]
}

void inLambda(float *v, int rows) {
  auto dispatch = [&](auto kernel) {
    kernel<<<dim3(1, rows), 64>>>(v); // expect: cuda-launch-shape -
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: the grid's y is a count with no limit, and the launch is refused above 65535; x is free, and has room for 2147483647 [cuda-launch-shape]
  };
  dispatch(work);
}

void countFromElsewhere(float *v, int rows) {
  work<<<dim3(1, limited(rows)), 64>>>(v);
}

void countTestedElsewhere(float *v, int rows) {
  limited(rows);
  work<<<dim3(1, rows), 64>>>(v);
}

void driver(CUfunction f, void **arguments) {
  cuLaunchKernel(f, 1, 1, 1, 64, 32, 1, 0, nullptr, arguments, nullptr); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the block has 2048 threads, above the limit of 1024, so the launch is refused [cuda-launch-shape]
}

void clusterByAttribute(float *v) {
  cudaLaunchAttribute attribute[1];
  attribute[0].id = cudaLaunchAttributeClusterDimension;
  attribute[0].val.clusterDim.x = 4;
  attribute[0].val.clusterDim.y = 1;
  attribute[0].val.clusterDim.z = 1;
  cudaLaunchConfig_t config = {};
  config.gridDim = 10;
  config.blockDim = 32;
  config.attrs = attribute;
  config.numAttrs = 1;
  cudaLaunchKernelEx(&config, work, v); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the grid's x is 10, which the cluster's 4 does not divide, so the launch is refused [cuda-launch-shape]
}

void clusterOfAnyCount(float *v, int n) {
  paired<<<(n + 63) / 64, 64>>>(v, n); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the grid's x can be 1, which the cluster's 2 does not divide, so the launch is refused [cuda-launch-shape]
}

void forEachPart(const std::function<void()> &);
void countedByLambda(float *v) {
  int blocks = 0;
  forEachPart([&] { ++blocks; });
  work<<<blocks, 64>>>(v);
}
