// A launcher with no instance is not followed, so its cap on the grid may rule an overflow out.
// archs: 90
template <typename T> __global__ void clear(T *v, size_t n) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) v[i] = 0;
}

template <typename T> void run(T *v, size_t n) {
  size_t blocks = (n + 255) / 256;
  clear<T><<<blocks < 65535 ? blocks : 65535, 256>>>(v, n);
}
