// The shuffle inside a divergent branch uses the mask that a ballot gave for the same condition.
// archs: 90
__global__ void appendPositive(const int* in, int n, int* count, int* slotUsed) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % 32;
  const bool keep = i < n && in[i] > 0;
  const unsigned keepers = __ballot_sync(0xffffffffu, keep);
  if (keep) {
    const int leader = __ffs(keepers) - 1;
    int base = 0;
    if (lane == leader) base = atomicAdd(count, __popc(keepers));
    base = __shfl_sync(keepers, base, leader);
    slotUsed[base + __popc(keepers & ((1u << lane) - 1))] = 1;
  }
}

void reserveSlots(const int* in, int n, int* count, int* slotUsed) {
  appendPositive<<<(n + 127) / 128, 128>>>(in, n, count, slotUsed);
}
