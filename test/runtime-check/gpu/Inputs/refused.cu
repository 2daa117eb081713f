// Each function marked "refused" makes a call that fails, and cudalint reports
// it. The others stand just inside a limit. argv[1] names the one to run.
#include <cstdio>
#include <cstdlib>
#include <cstring>

__global__ void plain() {}
__global__ void __launch_bounds__(128) bounded() {}
__global__ void __cluster_dims__(2) paired() {}
template <int Words> __global__ void shared(int *out) {
  __shared__ volatile int fixed[Words];
  extern __shared__ int dynamic[];
  fixed[0] = dynamic[0] = 1;
  if (out)
    *out = fixed[0] + dynamic[0];
}
__device__ int symbol;

constexpr auto Most = cudaFuncAttributeMaxDynamicSharedMemorySize;
constexpr int Hopper = 227 << 10;

void threads(int) { plain<<<1, dim3(32, 33)>>>(); } // refused
void depth(int) { plain<<<1, dim3(1, 1, 65)>>>(); } // refused
void empty(int) { plain<<<0, 1>>>(); } // refused
void height(int) { plain<<<dim3(2, 65536), 1>>>(); } // refused
void count(int n) { plain<<<dim3(1, n), 1>>>(); } // refused
void swapped(int n) { plain<<<32, (n + 31) / 32>>>(); } // refused
void bounds(int) { bounded<<<1, 129>>>(); } // refused
void cluster(int) { paired<<<3, 1>>>(); } // refused
void limits(int) { plain<<<dim3(2, 65535), dim3(16, 1, 64)>>>(); } // accepted
void stream(int) { // refused
  cudaStream_t own;
  cudaStreamCreate(&own);
  plain<<<1, 1, size_t(own)>>>();
}

void noOptIn(int) { shared<4><<<1, 1, (48 << 10) - 15>>>(nullptr); } // refused
void common(int) { shared<4><<<1, 1, (48 << 10) - 16>>>(nullptr); } // accepted
void lowered(int) { // refused
  cudaFuncSetAttribute(shared<8>, Most, 1024);
  shared<8><<<1, 1, 2048>>>(nullptr);
}
void target(int) { // refused
  cudaFuncSetAttribute(shared<12>, Most, Hopper - 47);
  cudaGetLastError();
  shared<12><<<1, 1, Hopper - 47>>>(nullptr);
}
void optedIn(int) { // accepted
  cudaFuncSetAttribute(shared<16>, Most, Hopper - 64);
  shared<16><<<1, 1, Hopper - 64>>>(nullptr);
}

void kind(int n) { // refused
  int *device;
  cudaMalloc(&device, sizeof n);
  cudaMemcpy(&n, device, sizeof n, cudaMemcpyHostToDevice);
}
void overrun(int) { // refused
  static char host[2048];
  char *device;
  cudaMalloc(&device, 1024);
  cudaMemcpy(device, host, 2048, cudaMemcpyHostToDevice);
}
void fillHost(int n) { cudaMemset(&n, 0, sizeof n); } // refused
void address(int n) { cudaMemcpy(&n, &symbol, sizeof n, cudaMemcpyDeviceToHost); } // refused
void freeHeap(int) { cudaFree(malloc(4)); } // refused
void freeDevice(int) { // refused
  int *device;
  cudaMalloc(&device, 4);
  cudaFreeHost(device);
}

#define NAMED(f) {#f, f}
const struct {
  const char *name;
  void (*run)(int);
} All[] = {NAMED(threads),  NAMED(depth),   NAMED(empty),    NAMED(height),     NAMED(count),
           NAMED(swapped),  NAMED(bounds),  NAMED(cluster),  NAMED(limits),     NAMED(stream),
           NAMED(noOptIn), NAMED(common),   NAMED(lowered),    NAMED(target),
           NAMED(optedIn),  NAMED(kind),    NAMED(overrun),  NAMED(fillHost),   NAMED(address),
           NAMED(freeHeap), NAMED(freeDevice)};

int main(int, char **argv) {
  for (const auto &each : All)
    if (!strcmp(each.name, argv[1])) {
      each.run(65536);
      const char *first = cudaGetErrorName(cudaGetLastError());
      printf("%s %s\n", first, cudaGetErrorName(cudaDeviceSynchronize()));
    }
}
