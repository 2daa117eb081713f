// Static memory counts, an opt-in must suffice, and a target must have the memory.
// archs: 75 80 86
#include <cstdlib>

template <int Tag> __global__ void tile(float *v) {
  extern __shared__ float held[];
  held[threadIdx.x] = v[threadIdx.x];
  v[threadIdx.x] = held[threadIdx.x];
}

__global__ void mixed(float *v) {
  __shared__ float fixed[4096];
  extern __shared__ float held[];
  fixed[threadIdx.x] = held[threadIdx.x] = v[threadIdx.x];
  v[threadIdx.x] = fixed[threadIdx.x] + held[threadIdx.x];
}

template <class Kernel> cudaError_t allow(Kernel kernel, int bytes) {
  return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
}
void prepare(const void *kernel);

void besideStatic(float *v) {
  mixed<<<1, 64, 40 << 10>>>(v); // expect: cuda-launch-shared-memory -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the launch asks for 40960 bytes of dynamic shared memory, beside 16384 of static, and is refused: more than 49152 need an opt-in [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: first call cudaFuncSetAttribute with cudaFuncAttributeMaxDynamicSharedMemorySize
}

void allowsTooLittle(float *v) {
  allow(tile<0>, 1024);
  tile<0><<<1, 64, 2048>>>(v); // expect: cuda-launch-shared-memory -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the launch asks for 2048 bytes of dynamic shared memory, and is refused: the kernel's limit is set to 1024 [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-14]]:10: note: the limit is set here
}

void allowsTooLate(float *v) {
  tile<1><<<1, 64, 60 << 10>>>(v); // expect: cuda-launch-shared-memory -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the launch asks for 61440 bytes of dynamic shared memory, and is refused: more than 49152 need an opt-in [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-20]]:10: note: this opt-in comes after the launch
  allow(tile<1>, 60 << 10);
}

void onlyFitsOne(float *v) {
  if (allow(tile<2>, 128 << 10) != cudaSuccess)
    abort();
  tile<2><<<1, 64, 128 << 10>>>(v); // expect: cuda-launch-shared-memory 75,86
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the launch asks for 131072 bytes of dynamic shared memory; the launch is refused on sm_75 and sm_86 [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: a block on sm_75 can have 65536; ask cudaDevAttrMaxSharedMemoryPerBlockOptin, and use less
}

void fallsBack(float *v) {
  if (allow(tile<3>, 128 << 10) == cudaSuccess)
    tile<3><<<1, 64, 128 << 10>>>(v);
  else
    tile<3><<<1, 64, 16 << 10>>>(v);
}

void preparedElsewhere(float *v) {
  prepare((const void *)tile<4>);
  tile<4><<<1, 64, 60 << 10>>>(v);
}

void setUp() { allow(tile<5>, 60 << 10); }
void setUpBefore(float *v) { tile<5><<<1, 64, 60 << 10>>>(v); }

void carveOutIsNoOptIn(float *v) {
  cudaFuncSetAttribute(tile<6>, cudaFuncAttributePreferredSharedMemoryCarveout, 100);
  tile<6><<<1, 64, 60 << 10>>>(v); // expect: cuda-launch-shared-memory -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the launch asks for 61440 bytes of dynamic shared memory, and is refused: more than 49152 need an opt-in [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-51]]:10: note: this opt-in is for another instance
}
