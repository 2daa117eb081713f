// Pointers keep their space through helpers, members, globals and offsets.
// archs: 80
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

__global__ void work(float *v) { v[threadIdx.x] = 1; }
__global__ void onlyLooks(float *v) { printf("%p %d\n", v, v != nullptr); }
__device__ float table[32];
__managed__ float both[32];
float *global;
void pin(void *memory);
void reallocate();

static float *onDevice(size_t n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  return v;
}

void hostTouches(const float *from) {
  float *v = onDevice(32);
  v[3] = 1; // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the host cannot use device memory directly, and crashes [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-8]]:3: note: it is allocated here
  memcpy(v + 1, from, 4); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'memcpy' cannot use device memory directly, and crashes [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-11]]:3: note: it is allocated here
  work<<<1, 8>>>(&v[4]);
  delete[] v; // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'delete' cannot release device memory, and may crash [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-15]]:3: note: it is allocated here
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: release it with cudaFree
}

void throughGlobal() {
  cudaMalloc(&global, 128);
  *global = 0; // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the host cannot use device memory directly, and crashes [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: it is allocated here
  reallocate();
  *global = 0;
}

struct Holder {
  float *data;
  void make() {
    cudaMalloc(&data, 128);
    data[0] = 0; // expect: cuda-memory-space -
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: the host cannot use device memory directly, and crashes [cuda-memory-space]
    // CHECK-MESSAGES: [[@LINE-3]]:5: note: it is allocated here
  }
  void use() { data[0] = 0; }
};

void kernelsGetHostMemory() {
  float local[32], *heap = (float *)malloc(128);
  work<<<1, 32>>>(local); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'work' is given the host's variable 'local', which is an illegal address on a GPU with no access to pageable memory [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-3]]:9: note: it is declared here
  work<<<1, 32>>>(heap); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'work' is given host memory from 'malloc', which is an illegal address on a GPU with no access to pageable memory [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-6]]:37: note: it is allocated here
  work<<<1, 32>>>(table); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: in host code, the address of the device's variable 'table' is not its address on the GPU [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-57]]:18: note: it is declared here
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: get that with cudaGetSymbolAddress
  work<<<1, 32>>>(both);
  onlyLooks<<<1, 1>>>(local);
}

void mayBePinned(std::vector<float> &callers) {
  float *heap = new float[32];
  pin(heap);
  work<<<1, 32>>>(heap);
  work<<<1, 32>>>(callers.data());
}

void kinds() {
  float local[32], *v = onDevice(32), *pinned;
  cudaMallocHost(&pinned, 128);
  cudaMemcpy(local, v, 128, cudaMemcpyHostToDevice); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: this copy fails: its kind puts the destination on the device, but that is the host's variable 'local' [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-4]]:9: note: it is declared here
  // CHECK-MESSAGES: unsafe fix: use cudaMemcpyDeviceToHost
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  cudaMemcpy(local, v, 128, cudaMemcpyDeviceToHost);
  cudaMemcpy(v, local, 128, cudaMemcpyDeviceToDevice); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: this copy fails: its kind puts the source on the device, but that is the host's variable 'local' [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-10]]:9: note: it is declared here
  // CHECK-MESSAGES: unsafe fix: use cudaMemcpyHostToDevice
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  cudaMemcpy(v, local, 128, cudaMemcpyHostToDevice);
  cudaMemcpy(pinned, v, 128, cudaMemcpyHostToDevice);
  cudaMemcpy(local, v, 128, cudaMemcpyDefault);
  cudaMemset(local, 0, 128); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaMemset' fails on the host's variable 'local' [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-18]]:9: note: it is declared here
  cudaFree(pinned); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaFree' cannot release pinned host memory: it fails, and frees nothing [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-20]]:3: note: it is allocated here
  // CHECK-MESSAGES: unsafe fix: call cudaFreeHost
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  cudaFreeHost(pinned);
  cudaFreeHost(v); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaFreeHost' cannot release device memory: it fails, and frees nothing [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-90]]:3: note: it is allocated here
  // CHECK-MESSAGES: unsafe fix: call cudaFree
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  cudaFree(v);
}

void freesFit(cudaStream_t s) {
  float *v = onDevice(32), *w;
  cudaMallocAsync(&w, 128, s);
  cudaFreeAsync(v, s);
  cudaFree(w);
}
