// Every thread stores its own value into the one slot that was meant for thread 0's value.
// archs: 90
struct Sample {
  float time;
  float level;
};

__global__ void rebaseTimes(const Sample* samples, float* elapsed) {
  __shared__ float origin;
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const Sample mine = samples[i];
  origin = mine.time; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: thread 0 and thread 1 write different values to 'origin' [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE+6]]:3: note: with 192 threads, as launched here
  __syncthreads();
  elapsed[i] = mine.time - origin;
}

void rebase(const Sample* samples, float* elapsed, int bursts) {
  rebaseTimes<<<bursts, 192>>>(samples, elapsed);
}
