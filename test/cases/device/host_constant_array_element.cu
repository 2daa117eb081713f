// archs: 80
// nvcc takes an element of a host's constant array only where it computes the value itself.
constexpr int kTable[] = {1, 2, 3};
struct Pair {
  int first, second;
};
struct Scaled {
  int factor = kTable[1];
  int offset;
  __device__ Scaled() : offset(kTable[2]) {}
};
template <int N>
__device__ int times(int x) { return N * x; }
__device__ constexpr int last() { return kTable[2]; }
__device__ int twice(int x) { return 2 * x; }

__global__ void folded(int* p) {
  int first = kTable[0];
  constexpr int second = kTable[1];
  Pair pair{kTable[0], p[0]};
  Scaled scaled;
  p[0] = first + second + pair.first + scaled.factor + last() + times<kTable[1]>(p[2]);
  p[1] = sizeof(kTable[0]);
}

__global__ void not_folded(int* p) {
  p[0] = kTable[1]; // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: 'not_folded' needs the address of the host constant 'kTable', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-26]]:15: note: 'kTable' is declared here, without __device__ or __constant__
  p[1] = twice(kTable[2]); // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:16: error: 'not_folded' needs the address of the host constant 'kTable', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-29]]:15: note: 'kTable' is declared here, without __device__ or __constant__
  p[2] += p[3] * kTable[0]; // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:18: error: 'not_folded' needs the address of the host constant 'kTable', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-32]]:15: note: 'kTable' is declared here, without __device__ or __constant__
}
