// archs: 75 80
// nvcc's pass for the host leaves out these instances' bodies, and so needs no overload for int.
template <class T> struct Box { T value; };
__device__ void add(float *p, Box<float> box) { *p += box.value; }
#ifdef __CUDA_ARCH__
__device__ inline void add(int *p, Box<int> box) { *p += box.value; }
#endif
template <class T> __device__ void help(T *p) { add(p, Box<T>{1}); }
template <class T> __global__ void k(T *p) {
  [&] { add(p, Box<T>{1}); }();
  help(p);
}
void run(int *p) { k<<<1, 1>>>(p); }
