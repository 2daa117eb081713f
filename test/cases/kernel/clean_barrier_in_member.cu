// The barriers of a tiled product are inside a member function of the tile that it stages.
// archs: 90
template <int T>
struct Tiles {
  float a[T][T], b[T][T];
  __device__ void refill(float x, float y) {
    __syncthreads();
    a[threadIdx.y][threadIdx.x] = x;
    b[threadIdx.y][threadIdx.x] = y;
    __syncthreads();
  }
};

template <int T>
__global__ void gemm(const float* A, const float* B, float* C, int n) {
  __shared__ Tiles<T> tiles;
  const int row = blockIdx.y * T + threadIdx.y, col = blockIdx.x * T + threadIdx.x;
  float c = 0.f;
  for (int k0 = 0; k0 < n; k0 += T) {
    tiles.refill(A[row * n + k0 + threadIdx.x], B[(k0 + threadIdx.y) * n + col]);
    for (int k = 0; k < T; ++k) c += tiles.a[threadIdx.y][k] * tiles.b[k][threadIdx.x];
  }
  C[row * n + col] = c;
}

void gemm48(const float* A, const float* B, float* C) { gemm<16><<<dim3(3, 3), dim3(16, 16)>>>(A, B, C, 48); }
