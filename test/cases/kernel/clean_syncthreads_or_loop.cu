// The loop's condition comes from __syncthreads_or, which gives every thread the same answer.
// archs: 90
constexpr int CELLS = 96;

__global__ void spreadMinimum(int* labels) {
  __shared__ int cell[CELLS];
  const int t = threadIdx.x;
  cell[t] = labels[t];
  __syncthreads();
  bool changed;
  do {
    const int best = min(cell[max(t - 1, 0)], cell[min(t + 1, CELLS - 1)]);
    changed = best < cell[t];
    __syncthreads();
    if (changed) cell[t] = best;
  } while (__syncthreads_or(changed));
  labels[t] = cell[t];
}

void relax(int* labels) { spreadMinimum<<<1, CELLS>>>(labels); }
