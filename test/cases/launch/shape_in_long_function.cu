// A root that has spent its steps on callees still has its own launches judged,
// and the callees that it skips are run alone.
// archs: 80
__global__ void work(float *v) { v[0] = 1; }

#define TIMES8(x) x x x x x x x x
static int busy(int n) {
  for (int i = 0; i < 1000; ++i)
    n = n * 3 + i;
  return n;
}

static void late(float *v) {
  work<<<1, 4096>>>(v); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the block's x is 4096, above the limit of 1024, so the launch is refused [cuda-launch-shape]
}

void root(float *v, int n) {
  TIMES8(TIMES8(busy(n); busy(n);))
  late(v);
  work<<<1, 2048>>>(v); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the block's x is 2048, above the limit of 1024, so the launch is refused [cuda-launch-shape]
}
