// All 32 lanes vote with a mask that names only the lower 16.
// archs: 90
constexpr unsigned kVoters = 0x0000ffffu;

__global__ void pack_signs(const int* values, unsigned* words) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const bool negative = values[i] < 0;
  const unsigned bits = __ballot_sync(kVoters, negative); // expect: cuda-kernel-divergent-barrier 90
  // CHECK-MESSAGES: [[@LINE-1]]:25: error: thread 16 makes this call, but the mask 0x0000ffff leaves it out [cuda-kernel-divergent-barrier]
  // CHECK-MESSAGES: [[@LINE+5]]:3: note: with 128 blocks of 64 threads, as launched here
  if ((threadIdx.x & 31) == 0) words[i / 32] = bits;
}

void pack_sign_bits(const int* values, unsigned* words, int blocks) {
  pack_signs<<<blocks, 64>>>(values, words);
}
