// archs: 80
#ifndef CUDA_ARCH_H_
#define CUDA_ARCH_H_
#include <cuda_fp16.h>
#ifdef __CUDA_ARCH__
using Scale = __half;
#else
using Scale = unsigned short;
#endif
#endif
struct Block { Scale scale; char values[30]; };
__global__ void unpack(Block block, int *out) { *out = block.values[0]; }
void run(Block block, int *out) { unpack<<<1, 1>>>(block, out); }
