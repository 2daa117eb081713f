// One factor of each product is widened before the multiplication, in three different spellings.
// archs: 90
#include <cstdint>

__global__ void bump(uint8_t* bytes, int64_t total) {
  const int64_t width = blockDim.x;
  const int64_t start = blockIdx.x * width + threadIdx.x;
  const int64_t stride = int64_t{gridDim.x} * blockDim.x;
  for (int64_t i = start; i < total; i += stride) bytes[i] += 1;
}

void bump_pages(uint8_t* bytes, int pages, int page_size) {
  bump<<<2048, 512>>>(bytes, 1LL * pages * page_size);
}
