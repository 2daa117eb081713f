// archs: 80
// flags: -O2
// Without -rdc, a device function that is only declared stops ptxas with "Unresolved extern function".
__host__ __device__ bool overlaps(const float *a, const float *b);
__global__ void test(const float *boxes, bool *out) {
  *out = overlaps(boxes, boxes + 6); // expect: cuda-device-link 80
}
