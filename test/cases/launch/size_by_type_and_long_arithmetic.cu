// A copy that typeid rules out, and an allocation whose size is a long computation.
// archs: 80
#include <algorithm>
#include <typeinfo>

template <class T> void upload(const void *from) {
  T *to;
  cudaMalloc(&to, 2 * sizeof(T));
  if (typeid(T) == typeid(double))
    cudaMemcpy(to, from, 16, cudaMemcpyHostToDevice);
  if (typeid(T) != typeid(double))
    cudaMemcpy(to, from, 12, cudaMemcpyHostToDevice); // expect: cuda-memory-size -
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: 'cudaMemcpy' goes 4 bytes beyond the end of device memory [cuda-memory-size]
    // CHECK-MESSAGES: [[@LINE-6]]:3: note: it is allocated here
}
template void upload<float>(const void *);

static int grown(int n) {
  n |= n >> 1, n |= n >> 2, n |= n >> 4, n |= n >> 8, n |= n >> 16;
  return n + 1;
}

float first(int n, int most) {
  float *sums, sum;
  cudaMalloc(&sums, std::min(most, grown(grown(n))) * sizeof(float));
  cudaMemcpy(&sum, sums, sizeof sum, cudaMemcpyDeviceToHost);
  return sum;
}
