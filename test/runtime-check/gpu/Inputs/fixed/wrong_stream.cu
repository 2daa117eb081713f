// Prints 42 if the doubling waits for the slow store, and else 21.
#include <cstdio>

__global__ void storeSlowly(int *value) {
  for (long long start = clock64(); clock64() - start < 200'000'000;) {
  }
  *value = 21;
}

__global__ void twice(int *value) { *value *= 2; }

void compute(int *value, cudaStream_t stream) {
  storeSlowly<<<1, 1, 0, stream>>>(value);
  twice<<<1, 1, 0, stream>>>(value);
}

int main() {
  cudaStream_t stream;
  int *value, result = 0;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMalloc(&value, sizeof(int));
  // A kernel's first launch loads it, which waits for all streams.
  twice<<<1, 1>>>(value);
  cudaDeviceSynchronize();
  compute(value, stream);
  cudaDeviceSynchronize();
  cudaMemcpy(&result, value, sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d\n", result);
}
