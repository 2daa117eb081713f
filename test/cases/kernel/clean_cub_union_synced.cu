// Three CUB collectives share a union of TempStorage with a barrier between each two.
// archs: 90
#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>

template <int TPB, int IPT>
__global__ void cumulate(const int* in, int* out) {
  using Loader = cub::BlockLoad<int, TPB, IPT, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Scanner = cub::BlockScan<int, TPB>;
  using Storer = cub::BlockStore<int, TPB, IPT, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  __shared__ union {
    typename Loader::TempStorage load;
    typename Scanner::TempStorage scan;
    typename Storer::TempStorage store;
  } smem;
  int v[IPT];
  Loader(smem.load).Load(in + blockIdx.x * TPB * IPT, v);
  __syncthreads();
  Scanner(smem.scan).InclusiveSum(v, v);
  __syncthreads();
  Storer(smem.store).Store(out + blockIdx.x * TPB * IPT, v);
}

void cumulateTiles(const int* in, int* out, int tiles) { cumulate<128, 4><<<tiles, 128>>>(in, out); }
