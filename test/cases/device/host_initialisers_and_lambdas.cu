// archs: 80
// flags: -std=c++20
int on_host(int);
struct Count {
  int n;
  __host__ __device__ Count(int v) : n(v < 0 ? throw 1 : v) {} // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:48: error: 'Count::Count' throws, which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-2]]:48: note: on the device, report the failure through a status or with printf and __trap(); #ifndef __CUDA_ARCH__ keeps code for the host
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
  // CHECK-MESSAGES: [[@LINE-1]]:41: error: a lambda calls the host function 'on_host', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-2]]:22: note: kernel 'k' calls a lambda here
  // CHECK-MESSAGES: [[@LINE-21]]:5: note: 'on_host' is declared here, without __device__
  *out = step(never<false>(even(2)));
}
