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
  p[1] = pick(kLimit, p[1]); // expect: cuda-device-host-only 80
  p[2] = Shape::sides[p[2]]; // expect: cuda-device-host-only 80
  p[3] = twice(p[3]); // expect: cuda-device-host-only 80
  for (int entry : kTable) p[4] += entry; // expect: cuda-device-host-only 80
  p[5] = kElsewhere; // expect: cuda-device-host-only 80
}
