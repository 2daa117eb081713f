// It would take more than REGISTERS registers, so it takes all of those.
__global__ void __maxnreg__(REGISTERS) hungry(volatile float *p) {
  float held[128];
#pragma unroll
  for (int i = 0; i < 128; ++i)
    held[i] = p[threadIdx.x * 128 + i];
#pragma unroll
  for (int i = 0; i < 128; ++i)
    p[threadIdx.x * 128 + i] = held[127 - i];
}
