// A buffer stored as float4 is read as float at the same subscript, which is another thread's data.
// archs: 90
constexpr int THREADS = 64;

__global__ void __launch_bounds__(THREADS) foldQuarters(const float* in, float* out) {
  __shared__ __align__(16) float buf[4 * THREADS];
  const int tid = threadIdx.x;
  const float4* src = reinterpret_cast<const float4*>(in) + blockIdx.x * THREADS;
  reinterpret_cast<float4*>(buf)[tid] = src[tid];
  float sum = 0.f;
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
#pragma unroll
  for (int q = 0; q < 4; ++q) sum += buf[q * THREADS + tid]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:38: error: thread 1 reads 'buf[1]', which thread 0 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-7]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE+5]]:55: note: with 64 threads, as launched here
  // CHECK-MESSAGES: safe fix: insert a barrier
  out[blockIdx.x * THREADS + tid] = sum;
}

void fold(const float* in, float* out, int records) { foldQuarters<<<records, THREADS>>>(in, out); }
