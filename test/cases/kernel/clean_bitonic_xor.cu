// In a bitonic sort only the lower thread of each XOR pair touches the pair's two slots.
// archs: 90
constexpr unsigned kKeys = 256;

__global__ void sortKeys(int* keys) {
  __shared__ int s[kKeys];
  const unsigned me = threadIdx.x;
  s[me] = keys[blockIdx.x * kKeys + me];
  __syncthreads();
  for (unsigned run = 2; run <= kKeys; run <<= 1) {
    for (unsigned hop = run >> 1; hop > 0; hop >>= 1) {
      const unsigned partner = me ^ hop;
      if (partner > me) {
        const int a = s[me], b = s[partner];
        if ((a > b) == ((me & run) == 0)) {
          s[me] = b;
          s[partner] = a;
        }
      }
      __syncthreads();
    }
  }
  keys[blockIdx.x * kKeys + me] = s[me];
}

void sortLists(int* keys, int lists) { sortKeys<<<lists, kKeys>>>(keys); }
