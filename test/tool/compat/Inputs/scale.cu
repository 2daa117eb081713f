extern "C" __global__ void scale(float *values, const int *shifts, float factor, int n) {
  if (threadIdx.x < n)
    values[threadIdx.x] = values[threadIdx.x] * factor + shifts[threadIdx.x];
}
