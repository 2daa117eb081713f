// archs: 75 80
template <int Width> __global__ void fill(int *out) {
#if __CUDA_ARCH__ >= 800
  out[threadIdx.x] = Width;
#else
  out[threadIdx.x] = -Width;
#endif
}

#define LAUNCH(wide, out)                                                      \
  if (wide)                                                                    \
    fill<64><<<1, 64>>>(out);                                                  \
  else                                                                         \
    fill<32><<<1, 32>>>(out)

void run(bool wide, int *out) { LAUNCH(wide, out); }
