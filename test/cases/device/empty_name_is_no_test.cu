// archs: 75 80
// A name alone is no test of the GPU. It counts where it is used as a capability.
template <int N> __device__ void work(int *p) {
#if __CUDA_ARCH__ >= 800
  *p = N;
#endif
}
__global__ void byFlag(int *p) { work<1>(p); } // expect: cuda-device-empty-kernel 75
// CHECK-MESSAGES: [[@LINE-1]]:17: warning: kernel 'byFlag' does its work on some architectures only, and does not trap on the others; it silently does nothing on sm_75 [cuda-device-empty-kernel]
// CHECK-MESSAGES: [[@LINE+18]]:30: note: test the GPU's compute capability before the launch, or call __trap() in the empty branch
__global__ void byFormat(int *p) { work<2>(p); } // expect: cuda-device-empty-kernel 75
// CHECK-MESSAGES: [[@LINE-1]]:17: warning: kernel 'byFormat' does its work on some architectures only, and does not trap on the others; it silently does nothing on sm_75 [cuda-device-empty-kernel]
// CHECK-MESSAGES: [[@LINE+16]]:51: note: test the GPU's compute capability before the launch, or call __trap() in the empty branch
__global__ void byCount(int *p) { work<3>(p); } // expect: cuda-device-empty-kernel 75
// CHECK-MESSAGES: [[@LINE-1]]:17: warning: kernel 'byCount' does its work on some architectures only, and does not trap on the others; it silently does nothing on sm_75 [cuda-device-empty-kernel]
// CHECK-MESSAGES: [[@LINE+16]]:16: note: test the GPU's compute capability before the launch, or call __trap() in the empty branch
__global__ void byBytes(int *p) { work<7>(p); } // expect: cuda-device-empty-kernel 75
// CHECK-MESSAGES: [[@LINE-1]]:17: warning: kernel 'byBytes' does its work on some architectures only, and does not trap on the others; it silently does nothing on sm_75 [cuda-device-empty-kernel]
// CHECK-MESSAGES: [[@LINE+21]]:47: note: test the GPU's compute capability before the launch, or call __trap() in the empty branch
__global__ void tuned(int *p) { work<8>(p); } // expect: cuda-device-empty-kernel 75
// CHECK-MESSAGES: [[@LINE-1]]:17: warning: kernel 'tuned' does its work on some architectures only, and does not trap on the others; it silently does nothing on sm_75 [cuda-device-empty-kernel]
// CHECK-MESSAGES: [[@LINE+21]]:3: note: test the GPU's compute capability before the launch, or call __trap() in the empty branch
__global__ void compared(int *p) { work<4>(p); }
__global__ void combined(int *p) { work<5>(p); }
__global__ void asked(int *p) { work<6>(p); }
struct Format { int major, minor; };
bool canRun(int, int);
void a(int *p, bool major) { byFlag<<<1, major ? 1 : 32>>>(p); }
void b(int *p, Format file) { if (file.major > 1) byFormat<<<1, 1>>>(p); }
void c(int *p, cudaDeviceProp gpu) {
  int sm = gpu.multiProcessorCount;
  if (sm > 80) byCount<<<1, 1>>>(p);
}
void d(int *p, int major) { if (major >= 8) compared<<<1, 1>>>(p); }
void e(int *p, Format gpu) {
  int both = gpu.major * 10 + gpu.minor;
  if (both >= 80) combined<<<1, 1>>>(p);
}
void f(int *p, int major, int minor) { if (canRun(major, minor)) asked<<<1, 1>>>(p); }
void g(int *p, int sm) { if (sm <= 48 * 1024) byBytes<<<1, 1, sm>>>(p); }
void h(int *p, cudaDeviceProp gpu) {
  int threads = gpu.major >= 8 ? 256 : 128;
  tuned<<<1, threads>>>(p);
}
