// archs: 80
int on_host(int x) { return x; }
__device__ int on_device(int x) { return x; }
int host_counter;
__device__ int device_counter;
constexpr int kSizes[] = {4, 8};

using Step = int (*)(int);
__device__ Step steps[] = {on_device, on_host}; // expect: cuda-device-host-only 80
// CHECK-MESSAGES: [[@LINE-1]]:39: error: 'steps' takes the address of the host function 'on_host', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
// CHECK-MESSAGES: [[@LINE-9]]:5: note: 'on_host' is declared here, without __device__
__constant__ int* counter = &host_counter; // expect: cuda-device-host-only 80
// CHECK-MESSAGES: [[@LINE-1]]:30: error: 'counter' uses the host variable 'host_counter', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
// CHECK-MESSAGES: [[@LINE-10]]:5: note: 'host_counter' is declared here, without __device__ or __constant__

__device__ Step device_step = on_device;
__constant__ int* own_counter = &device_counter;
__constant__ int size = kSizes[1];
__device__ int width = sizeof(host_counter);
Step host_step = on_host;

__global__ void run(int* p) {
  p[0] = steps[p[0]](*counter) + device_step(*own_counter) + size + width;
}
