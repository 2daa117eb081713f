// archs: 75 80
// Unlike an implicit instance, an explicit one is compiled in the pass for the host too.
template <class T> struct Box { T value; };
__device__ void add(float *p, Box<float> box) { *p += box.value; }
#ifdef __CUDA_ARCH__
__device__ inline void add(int *p, Box<int> box) { *p += box.value; }
#endif
template <class T> __global__ void k(T *p) {
  [&] { add(p, Box<T>{1}); }(); // expect: cuda-device-arch-feature 75,80
  // CHECK-MESSAGES: [[@LINE-1]]:9: error: this does not compile in the host's pass, where __CUDA_ARCH__ is not defined: no matching function for call to 'add'; this breaks the build for sm_75 and sm_80 [cuda-device-arch-feature]
  // CHECK-MESSAGES: [[@LINE-2]]:9: note: a guard for old GPUs needs 'defined(__CUDA_ARCH__) &&', and one for new GPUs '!defined(__CUDA_ARCH__) ||'
}
template __global__ void k<int>(int *);
void run(int *p) { k<<<1, 1>>>(p); }
