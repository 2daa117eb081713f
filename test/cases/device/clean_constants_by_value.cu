// archs: 80
#include <utility>
struct Pair { int a, b; };
constexpr Pair kPair{1, 2};
constexpr int kTable[] = {1, 2, 3}, kLow = 1, kHigh = 9;
const float kScale = 1.5f;
constexpr const char* kName = "name";
int counter;
__device__ constexpr int same(const int& x) { return x; }
__device__ int sum(Pair p) { return p.a + p.b; }
__global__ void read_all(int* p, Pair* q) {
  constexpr int second = kTable[1];
  *q = kPair;
  p[0] = second + kPair.a + sum(kPair) + same(kLow) + kScale + (p[0] ? kLow : kHigh) + *kName;
  for (int x : {1, 2}) p[1] += std::move(x);
  (void)counter;
}
