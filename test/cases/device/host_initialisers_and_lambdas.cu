// archs: 80
// flags: -std=c++20
int on_host(int);
struct Count {
  int n;
  __host__ __device__ Count(int v) : n(v < 0 ? throw 1 : v) {} // expect: cuda-device-host-only 80
};
consteval int even(int n) { return n % 2 ? throw "odd" : n; }
template <bool Host> __host__ __device__ int never(int v) {
  while (Host && v) v = on_host(v);
#ifdef __CUDA_ARCH__
  goto done;
#endif
  v = on_host(v);
done:
  return v;
}
__global__ void k(int *out) {
  int (*step)(int) = [](int v) { return on_host(v); }; // expect: cuda-device-host-only 80
  *out = step(never<false>(even(2)));
}
