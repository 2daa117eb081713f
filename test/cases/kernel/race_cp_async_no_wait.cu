// A cp.async copy is committed and followed by a barrier, but read before its wait.
// archs: 80 90
__device__ inline void copy16(void* to, const void* from) {
  const unsigned address = static_cast<unsigned>(__cvta_generic_to_shared(to));
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(from) : "memory");
}

__global__ void mirrorQuads(const float4* in, float4* out) {
  __shared__ float4 stage[128];
  const int base = blockIdx.x * 128;
  copy16(&stage[threadIdx.x], in + base + threadIdx.x);
  asm volatile("cp.async.commit_group;" ::: "memory");
  __syncthreads();
  out[base + threadIdx.x] = stage[127 - threadIdx.x]; // expect: cuda-kernel-shared-race 80,90
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: thread 0 reads 'stage[127]' before the copy by thread 127 has been waited for [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-11]]:3: note: the copy starts here
  // CHECK-MESSAGES: [[@LINE-6]]:3: note: 'copy16' is called here
  // CHECK-MESSAGES: [[@LINE+4]]:58: note: with 128 threads, as launched here
  asm volatile("cp.async.wait_group 0;" ::: "memory");
}

void mirror(const float4* in, float4* out, int groups) { mirrorQuads<<<groups, 128>>>(in, out); }
