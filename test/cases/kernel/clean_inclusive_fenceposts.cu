// The guard is inclusive because an offsets array has one more entry than there are rows.
// archs: 90
__global__ void uniformOffsets(int* offsets, int rows, int perRow) {
  const int r = blockIdx.x * blockDim.x + threadIdx.x;
  if (r <= rows) offsets[r] = r * perRow;
}

int* makeOffsets(int rows, int perRow) {
  int* offsets = nullptr;
  if (cudaMalloc(&offsets, (rows + 1) * sizeof(int)) != cudaSuccess) return nullptr;
  uniformOffsets<<<(rows + 1 + 255) / 256, 256>>>(offsets, rows, perRow);
  return offsets;
}
