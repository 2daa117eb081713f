// A return on a masked element abandons the thread's later elements of a grid-stride loop.
// archs: 90
__global__ void gather_valid(const float* table, const int* ids, float* out, int n) {
  const int step = gridDim.x * blockDim.x;
  for (int k = blockIdx.x * blockDim.x + threadIdx.x; k < n; k += step) {
    const int id = ids[k];
    if (id < 0) return; // expect: cuda-kernel-thread-index 90
    // CHECK-MESSAGES: [[@LINE-1]]:17: error: this return is for one element, but drops all later ones of the thread [cuda-kernel-thread-index]
    // CHECK-MESSAGES: [[@LINE-4]]:3: note: thread 0 of block 0 runs this loop more than once
    // CHECK-MESSAGES: [[@LINE+7]]:3: note: with 8 blocks of 128 threads and n = 4096, as launched here
    out[k] = table[id];
  }
}

void gather(const float* table, const int* ids, float* out, int n) {
  const int wanted = (n + 127) / 128;
  gather_valid<<<wanted < 8 ? wanted : 8, 128>>>(table, ids, out, n);
}
