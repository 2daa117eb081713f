// The consumer's branch comes first in the text, and waits for the producer's arrival.
// archs: 90
__global__ void hand(int *v) {
  __shared__ int s[32];
  if (threadIdx.x < 32) {
    asm volatile("bar.sync 1, 64;" ::: "memory");
    v[threadIdx.x] = s[threadIdx.x];
  } else {
    s[threadIdx.x - 32] = v[threadIdx.x];
    asm volatile("bar.arrive 1, 64;" ::: "memory");
  }
}
void run(int *v) { hand<<<1, 64>>>(v); }
