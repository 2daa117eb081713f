// Kernels for test_findings.py, which finds a line by the name in its comment.
#include <cub/block/block_reduce.cuh>

template <unsigned N> __global__ void reverse(const float *in, float *out) {
  __shared__ float tile[N];
  tile[threadIdx.x] = in[threadIdx.x]; // store
  /* reverse's barrier */
  out[threadIdx.x] = tile[N - 1 - threadIdx.x]; // load
}

struct Twice {
  __device__ int operator()(int x) const { return 2 * x; }
};

// Its result is right in any order, since every thread adds zero.
__global__ void benign(int *out, Twice twice, int zero) {
  __shared__ int cell[64];
  cell[threadIdx.x] = twice(threadIdx.x);
  /* benign's barrier */
  out[threadIdx.x] = 7 + zero * cell[63 - threadIdx.x]; // benign
}

__global__ void sums(const float *in, float *out) {
  using Reduce = cub::BlockReduce<float, 128>;
  __shared__ Reduce::TempStorage scratch;
  float x = in[threadIdx.x]; // before the sums
  float first = Reduce(scratch).Sum(x);
  float second = Reduce(scratch).Sum(x * x); // second sum
  if (threadIdx.x == 0)
    *out = first + second;
}

__global__ void old_branch(int *out) {
  __shared__ int cell[64];
  cell[threadIdx.x] = out[threadIdx.x];
#if __CUDA_ARCH__ >= 800
  __syncthreads();
#endif
  out[threadIdx.x] = cell[63 - threadIdx.x]; // old branch
}

__global__ void split(int *out) {
  if (threadIdx.x < 32) {
    out[threadIdx.x] = 1;
    __syncthreads(); // first half
  } else {
    asm volatile("bar.sync 0;"); // second half
    out[threadIdx.x] = out[threadIdx.x - 32];
  }
}

__global__ void copy(const float *in, float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n)
    out[i] = in[i]; // guard
}

__global__ void strided(float *out, int stride) {
  out[int(threadIdx.x) * stride] = 1; // stride
}

__global__ void table(int *out) {
  __shared__ int few[16];
  few[threadIdx.x * 8] = out[threadIdx.x]; // table
  __syncthreads();
  out[threadIdx.x] = few[threadIdx.x % 2 * 8];
}
