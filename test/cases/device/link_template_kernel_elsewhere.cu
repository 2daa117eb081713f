// archs: 80
// flags: -c
// CUDA 13 makes the stubs of template kernels static, so one defined in another file no longer links.
template <class T> __global__ void fill(T *values, T with);
void clear(float *values) {
  fill<float><<<1, 32>>>(values, 0.f); // expect: cuda-device-link -
}
