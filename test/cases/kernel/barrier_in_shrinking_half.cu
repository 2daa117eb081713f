// The barrier of a tree reduction is inside the test that selects the active half.
// archs: 90
template <int SIZE>
__global__ void shareOfTotal(const float* in, float* out) {
  __shared__ float tree[SIZE];
  const int t = threadIdx.x;
  const float own = in[blockIdx.x * SIZE + t];
  tree[t] = own;
  __syncthreads();
  for (int live = SIZE / 2; live >= 1; live /= 2) {
    if (t < live) {
      tree[t] += tree[t + live];
      __syncthreads(); // expect: cuda-kernel-divergent-barrier 90
      // CHECK-MESSAGES: [[@LINE-1]]:7: error: thread 0 waits at this barrier, while thread 128 goes on without it [cuda-kernel-divergent-barrier]
      // CHECK-MESSAGES: [[@LINE+7]]:61: note: with 512 blocks of 256 threads, as launched here
    }
  }
  __syncthreads();
  out[blockIdx.x * SIZE + t] = tree[0] - own;
}

void leaveOneOut(const float* in, float* out, int groups) { shareOfTotal<256><<<groups, 256>>>(in, out); }
