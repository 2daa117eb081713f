// In each step of a tree reduction the active half writes below the slots that it reads.
// archs: 90
struct Plus {
  __device__ int operator()(int a, int b) const { return a + b; }
};

template <typename T, typename Op>
__global__ void foldBlocks(const T* in, T* out, int n, T identity, Op op) {
  extern __shared__ __align__(8) char raw[];
  T* node = reinterpret_cast<T*>(raw);
  const unsigned t = threadIdx.x;
  const int i = blockIdx.x * blockDim.x + t;
  node[t] = i < n ? in[i] : identity;
  for (unsigned s = blockDim.x / 2; s > 0; s >>= 1) {
    __syncthreads();
    if (t < s) node[t] = op(node[t], node[t + s]);
  }
  if (t == 0) out[blockIdx.x] = node[0];
}

void partialSums(const int* in, int* out, int n) {
  foldBlocks<<<(n + 255) / 256, 256, 256 * sizeof(int)>>>(in, out, n, 0, Plus{});
}
