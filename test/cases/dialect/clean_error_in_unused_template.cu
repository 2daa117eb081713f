// archs: 80
// nvcc checks little in a template that nothing instantiates.
struct Tile { float *data; };
template <class T> __device__ void unused(T value, Tile tile) {
  const int limit = 4;
  limit = 5;
  tile.data = value;
}
__global__ void fill(int *out) { *out = 1; }
