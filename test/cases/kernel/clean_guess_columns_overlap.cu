// Each thread has a column of 96 to itself. With more threads, one iteration overwrites another's.
// archs: 90
__global__ void stash(float *v) {
  extern __shared__ float columns[];
  const int mine = threadIdx.y * blockDim.x + threadIdx.x;
  for (int i = 0; i < 4; ++i)
    columns[i * 96 + mine] = v[i * 96 + mine];
  for (int i = 0; i < 4; ++i)
    v[i * 96 + mine] = columns[(3 - i) * 96 + mine];
}
