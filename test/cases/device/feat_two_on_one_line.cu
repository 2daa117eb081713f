// archs: 75 80
__global__ void range(const int *in, int *out) {
  *out = __reduce_max_sync(~0u, *in) - __reduce_min_sync(~0u, *in); // expect: cuda-device-arch-feature 75 // expect: cuda-device-arch-feature 75
}
