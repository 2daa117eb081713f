// A pointer parameter is placed once and then advanced by the stride in each grid-stride iteration.
// archs: 90
__global__ void manhattan(const float* xyz, float* length, int points) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  const int stride = blockDim.x * gridDim.x;
  xyz += 3 * first;
  for (int p = first; p < points; p += stride) {
    length[p] = fabsf(xyz[0]) + fabsf(xyz[1]) + fabsf(xyz[2]);
    xyz += 3 * stride;
  }
}

void lengths(const float* xyz, float* length, int points) { manhattan<<<4, 64>>>(xyz, length, points); }
