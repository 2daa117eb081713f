// Thrust gets the stream through a policy that is kept in a variable.
// archs: 80
#include <cuda_runtime.h>
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

struct AddBias {
  float bias;
  __host__ __device__ float operator()(float v) const { return v + bias; }
};

void add_bias(float* v, size_t n, float bias, cudaStream_t stream) {
  const auto policy = thrust::cuda::par.on(stream);
  thrust::transform(policy, v, v + n, v, AddBias{bias});
}
