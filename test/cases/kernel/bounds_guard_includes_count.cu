// The guard lets the thread whose index equals the element count through.
// archs: 90
template <typename T>
__global__ void clampBelow(T* values, T floorValue, int numElements) {
  const int idx = blockIdx.x * blockDim.x + threadIdx.x;
  if (idx <= numElements) values[idx] = max(values[idx], floorValue); // expect: cuda-kernel-bounds 90
  // CHECK-MESSAGES: [[@LINE-1]]:45: error: thread 255 of block 1 reads 'values[511]' one past the last element [cuda-kernel-bounds]
  // CHECK-MESSAGES: [[@LINE+8]]:3: note: with 2 blocks of 256 threads and floorValue = 511, numElements = 511, as launched here
  // CHECK-MESSAGES: [[@LINE-3]]:7: note: the guard lets the count itself through
}

static int ceilDiv(int a, int b) { return (a + b - 1) / b; }

void raiseFloor(int* values, int floorValue, int numElements) {
  const int threads = 256;
  clampBelow<<<ceilDiv(numElements, threads), threads>>>(values, floorValue, numElements);
}
