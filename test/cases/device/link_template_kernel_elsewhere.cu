// archs: 80
// flags: -c
// CUDA 13 makes the stubs of template kernels static, so one defined in another file no longer links.
template <class T> __global__ void fill(T *values, T with);
void clear(float *values) {
  fill<float><<<1, 32>>>(values, 0.f); // expect: cuda-device-link -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the kernel template 'fill' is instantiated in another file, which no longer links from CUDA 13.0 on [cuda-device-link]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: launch it from the file that defines it, or build both with -rdc=true or -static-global-template-stub=false
}
