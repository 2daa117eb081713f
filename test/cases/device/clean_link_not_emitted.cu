// archs: 80
// flags: -static-global-template-stub=false
// No emitted code calls the undefined function, and the flag keeps the stubs shared.
__device__ int elsewhere(int);
__device__ inline int unused(int v) { return elsewhere(v); }
template <bool Far> __global__ void apply(int *v) { *v = Far ? elsewhere(*v) : 1; }
template <class T> __global__ void fill(T *values);
void run(int *values) {
  apply<false><<<1, 32>>>(values);
  fill<<<1, 32>>>(values);
}
