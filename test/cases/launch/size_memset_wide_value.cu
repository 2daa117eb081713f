// cudaMemset is asked for INT_MAX, and writes only its low byte, which makes every distance -1.
// archs: 80
#include <climits>
#include <cuda_runtime.h>

struct Search {
  int* distance;
  size_t vertices;
};

cudaError_t forget_distances(const Search& search, cudaStream_t stream) {
  constexpr int kUnreached = INT_MAX;
  return cudaMemsetAsync(search.distance, kUnreached, search.vertices * sizeof(int), stream); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: 'cudaMemsetAsync' repeats one byte, so it writes 0xffffffff to each word, not 2147483647 [cuda-memory-size]
}
