// The storage of a std::vector is handed to a kernel that writes it.
// archs: 80
#include <cuda_runtime.h>
#include <vector>

__global__ void row_lengths(const int* offsets, int* lengths, int rows) {
  int r = blockIdx.x * blockDim.x + threadIdx.x;
  if (r < rows) lengths[r] = offsets[r + 1] - offsets[r];
}

std::vector<int> lengths_of(const int* offsets, int rows) {
  if (rows <= 0) return {};
  std::vector<int> lengths(rows, -1);
  int* out = lengths.data();
  row_lengths<<<(rows + 127) / 128, 128>>>(offsets, out, rows); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'row_lengths' is given the host's vector 'lengths', which is an illegal address on a GPU with no access to pageable memory [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-4]]:20: note: it is declared here
  cudaDeviceSynchronize();
  return lengths;
}
