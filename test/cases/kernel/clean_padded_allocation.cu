// The kernel has no guard because the buffer is allocated for the whole rounded-up grid.
// archs: 90
__global__ void seed_states(unsigned* state, unsigned seed) {
  const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  state[id] = seed + 7u * id;
}

unsigned* make_states(int wanted, unsigned seed) {
  const int threads = 128;
  const int blocks = (wanted + threads - 1) / threads;
  unsigned* state = nullptr;
  if (cudaMalloc(&state, sizeof(unsigned) * blocks * threads) != cudaSuccess) return nullptr;
  seed_states<<<blocks, threads>>>(state, seed);
  return state;
}
