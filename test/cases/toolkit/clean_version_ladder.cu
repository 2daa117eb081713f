// archs: 80
// The minor version is looked at only once the major is known to be 12.
#include <cuda_runtime.h>

#if __CUDACC_VER_MAJOR__ > 12
#define PIPELINE_STAGES 4
#elif __CUDACC_VER_MAJOR__ >= 12 && __CUDACC_VER_MINOR__ >= 4
#define PIPELINE_STAGES 3
#else
#define PIPELINE_STAGES 2
#endif

#if __CUDACC_VER_MAJOR__ > 12 || (__CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ >= 8)
#define WIDE_TILES 1
#else
#define WIDE_TILES 0
#endif

int tile_budget() { return PIPELINE_STAGES * (WIDE_TILES ? 256 : 128); }
