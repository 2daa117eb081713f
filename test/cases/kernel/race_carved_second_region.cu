// Of two regions carved from dynamic shared memory, the second is filled after the only barrier.
// archs: 90
__global__ void weighted_lookup(const float* weights, const int* order, float* out, int k) {
  extern __shared__ unsigned char arena[];
  float* s_weight = reinterpret_cast<float*>(arena);
  int* s_order = reinterpret_cast<int*>(s_weight + k);

  for (int j = threadIdx.x; j < k; j += blockDim.x) s_weight[j] = weights[j];
  __syncthreads();
  for (int j = threadIdx.x; j < k; j += blockDim.x) s_order[j] = order[blockIdx.x * k + j];

// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |  __syncthreads();
  for (int j = threadIdx.x; j < k; j += blockDim.x) {
    const int from = s_order[k - 1 - j]; // expect: cuda-kernel-shared-race 90
    // CHECK-MESSAGES: [[@LINE-1]]:22: error: thread 0 reads 'arena[3068]', which thread 127 writes with no barrier between [cuda-kernel-shared-race]
    // CHECK-MESSAGES: [[@LINE-7]]:53: note: the write is here
    // CHECK-MESSAGES: [[@LINE+8]]:3: note: with 128 threads and k = 384, as launched here
    // CHECK-MESSAGES: safe fix: insert a barrier
    out[blockIdx.x * k + j] = from >= 0 && from < k ? s_weight[from] : 0.f;
  }
}

void run_lookup(const float* weights, const int* order, float* out, int lists) {
  constexpr int k = 384;
  weighted_lookup<<<lists, 128, k * (sizeof(float) + sizeof(int))>>>(weights, order, out, k);
}
