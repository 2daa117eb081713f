// The thing that is copied is a pointer, so the pointer's size is right.
// archs: 80
#include <cuda_runtime.h>

struct Queue {
  int* items;
  int capacity;
};

cudaError_t attach_storage(Queue* on_device, int capacity) {
  int* items = nullptr;
  if (cudaError_t e = cudaMalloc(&items, capacity * sizeof *items)) return e;
  cudaMemcpy(&on_device->items, &items, sizeof(items), cudaMemcpyHostToDevice);
  return cudaMemcpy(&on_device->capacity, &capacity, sizeof(capacity), cudaMemcpyHostToDevice);
}
