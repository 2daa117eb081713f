// A thread stores a float4 and reads back one of the same four floats by a scalar subscript.
// archs: 90
template <int THREADS>
__global__ void pickChannel(const float* rgba, const int* channel, float* out) {
  __shared__ __align__(16) float px[THREADS * 4];
  const int i = blockIdx.x * THREADS + threadIdx.x;
  *reinterpret_cast<float4*>(&px[4 * threadIdx.x]) = reinterpret_cast<const float4*>(rgba)[i];
  out[i] = px[4 * threadIdx.x + (channel[i] & 3)];
}

void pick(const float* rgba, const int* channel, float* out, int rows) {
  pickChannel<128><<<rows, 128>>>(rgba, channel, out);
}
