// Only the first warp syncs, and the group that it syncs is its own tile.
// archs: 90
#include <cooperative_groups.h>
namespace coop = cooperative_groups;

__global__ void reversePreamble(int* frames) {
  __shared__ int preamble[32];
  const coop::thread_block cta = coop::this_thread_block();
  const auto tile = coop::tiled_partition<32>(cta);
  int* word = frames + blockIdx.x * cta.size() + cta.thread_rank();
  int v = *word;
  if (tile.meta_group_rank() == 0) {
    preamble[tile.thread_rank()] = v;
    tile.sync();
    v = preamble[31 - tile.thread_rank()];
  }
  *word = 2 * v;
}

void prepare(int* frames, int count) { reversePreamble<<<count, 96>>>(frames); }
