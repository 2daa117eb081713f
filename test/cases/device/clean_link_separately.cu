// archs: 80
// flags: -rdc=true
// Separate compilation links device functions and kernel templates across files.
__device__ int elsewhere(int);
template <class T> __global__ void fill(T *values);
__global__ void apply(int *v) { *v = elsewhere(*v); }
void run(float *values) { fill<<<1, 32>>>(values); }
