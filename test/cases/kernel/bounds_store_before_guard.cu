// An output is given its default before the test that sends surplus threads home.
// archs: 90
__global__ void classify(const float* score, int* label, float cut, unsigned total) {
  const unsigned item = blockDim.x * blockIdx.x + threadIdx.x;
  label[item] = -1; // expect: cuda-kernel-bounds 90
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: thread 127 of block 1 writes 'label[255]' before the guard that would stop it [cuda-kernel-bounds]
  // CHECK-MESSAGES: [[@LINE+10]]:3: note: with 2 blocks of 128 threads and total = 255, as launched here
  // CHECK-MESSAGES: [[@LINE+1]]:7: note: the guard is here
  if (item >= total) {
    return;
  }
  if (score[item] > cut) label[item] = 1;
}

void classify_all(const float* score, int* label, float cut, unsigned total, cudaStream_t s) {
  constexpr unsigned per_block = 128;
  classify<<<(total + per_block - 1) / per_block, per_block, 0, s>>>(score, label, cut, total);
}
