// archs: 80
constexpr int kTable[] = {1, 2, 3};
constexpr int kLimit = 7;
struct Shape { static constexpr int sides[2] = {3, 4}; };
struct Twice { __device__ int operator()(int x) const { return 2 * x; } };
inline constexpr Twice twice{};
extern const int kElsewhere;
__device__ int pick(const int& a, int b) { return a + b; }
__global__ void look_up(int* p) {
  p[0] = kTable[p[0]]; // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: 'look_up' needs the address of the host constant 'kTable', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-10]]:15: note: 'kTable' is declared here, without __device__ or __constant__
  p[1] = pick(kLimit, p[1]); // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:15: error: 'look_up' needs the address of the host constant 'kLimit', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-12]]:15: note: 'kLimit' is declared here, without __device__ or __constant__
  p[2] = Shape::sides[p[2]]; // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: 'look_up' needs the address of the host constant 'Shape::sides', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-14]]:37: note: 'Shape::sides' is declared here, without __device__ or __constant__
  p[3] = twice(p[3]); // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: 'look_up' needs the address of the host constant 'twice', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-15]]:24: note: 'twice' is declared here, without __device__ or __constant__
  for (int entry : kTable) p[4] += entry; // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:20: error: 'look_up' needs the address of the host constant 'kTable', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-22]]:15: note: 'kTable' is declared here, without __device__ or __constant__
  p[5] = kElsewhere; // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: 'look_up' needs the address of the host constant 'kElsewhere', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-20]]:18: note: 'kElsewhere' is declared here, without __device__ or __constant__
}
