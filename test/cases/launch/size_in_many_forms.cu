// A count, a pointer's size and an overrun, each beside a size that is right.
// archs: 80
#include <vector>

__constant__ float weights[16];
__global__ void strided(float *v, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    v[i] = 0;
}
__global__ void byBytes(float *v, int bytes) {
  for (int i = 4 * threadIdx.x; i < bytes; i += 4 * blockDim.x)
    v[i / 4] = 0;
}

void vectorsLength(float *to, const std::vector<float> &from, const std::vector<char> &text) {
  cudaMemcpy(to, from.data(), from.size(), cudaMemcpyHostToDevice); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaMemcpy' takes bytes, and this is a count of elements that have 4 each [cuda-memory-size]
  cudaMemcpy(to, from.data(), from.size() * 4, cudaMemcpyHostToDevice);
  cudaMemcpy(to, text.data(), text.size(), cudaMemcpyHostToDevice);
}

void buffersLength(int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  cudaMemset(v, 0, n); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaMemset' takes bytes, and this is a count of elements that have 4 each [cuda-memory-size]
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: the buffer has that many elements
}

void fixedCount() {
  const int n = 1000;
  float *v, *w;
  cudaMalloc(&v, n); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaMalloc' takes bytes, and this is a count of elements that have 4 each [cuda-memory-size]
  // CHECK-MESSAGES: [[@LINE+1]]:3: note: the kernel is given the same count here
  strided<<<1, 256>>>(v, n);
  cudaMalloc(&w, n);
  byBytes<<<1, 32>>>(w, n);
}

void pointersSize(float *to, const float *from, int n) {
  cudaMemcpy(to, from, sizeof(from), cudaMemcpyHostToDevice); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'sizeof(from)' is the 8 bytes of the pointer, not the size of what it points to [cuda-memory-size]
  size_t bytes = n * sizeof to;
  cudaMemset(to, 0, bytes); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'sizeof(to)' is the 8 bytes of the pointer, not the size of what it points to [cuda-memory-size]
  // CHECK-MESSAGES: [[@LINE-3]]:29: note: it is taken here
}

void overruns(const float *from, float *device, int n, int skipped) {
  float local[8];
  cudaMemcpy(local, device, 9 * sizeof(float), cudaMemcpyDeviceToHost); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaMemcpy' goes 4 bytes beyond the end of the host's variable 'local' [cuda-memory-size]
  // CHECK-MESSAGES: [[@LINE-3]]:9: note: it is declared here
  cudaMemcpy(local + 1, device, sizeof local, cudaMemcpyDeviceToHost); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaMemcpy' goes 4 bytes beyond the end of the host's variable 'local' [cuda-memory-size]
  // CHECK-MESSAGES: [[@LINE-6]]:9: note: it is declared here
  cudaMemcpyToSymbol(weights, from, sizeof weights, 4); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaMemcpyToSymbol' goes 4 bytes beyond the end of the device's variable 'weights' [cuda-memory-size]
  // CHECK-MESSAGES: [[@LINE-55]]:20: note: it is declared here
  cudaMemcpyToSymbol(weights, from, sizeof weights);
  std::vector<float> host(n);
  cudaMemcpy(host.data(), device, n * sizeof(double), cudaMemcpyDeviceToHost); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaMemcpy' goes beyond the end of the host's vector 'host' [cuda-memory-size]
  // CHECK-MESSAGES: [[@LINE-3]]:22: note: it is declared here
  cudaMemcpy(&host[skipped], device, n * sizeof(float), cudaMemcpyDeviceToHost);
  host.push_back(0);
  cudaMemcpy(host.data(), device, (n + 1) * sizeof(float), cudaMemcpyDeviceToHost);
}

void values(float *v, short *s) {
  cudaMemset(v, 1.0f, 64); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaMemset' repeats one byte, so it writes 0x01010101 to each word, not 1.0 [cuda-memory-size]
  cudaMemset(v, 0.0f, 64);
  cudaMemset(v, 1000, 64); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaMemset' repeats one byte, so it writes 0xe8e8e8e8 to each word, not 1000 [cuda-memory-size]
  cudaMemset(s, 0xffff, 64);
}
