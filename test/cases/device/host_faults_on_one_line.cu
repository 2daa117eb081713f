// archs: 80
// Faults on one line are told apart, and the parts of one fault are not.
#include <iostream>
int first(int);
int second(int);
int counter;
struct Guard {
  Guard();
  ~Guard();
};

__global__ void apart(int *out) {
  out[0] = first(0) + second(1); // expect: cuda-device-host-only 80 // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:12: error: 'apart' calls the host function 'first', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-11]]:5: note: 'first' is declared here, without __device__
  // CHECK-MESSAGES: [[@LINE-3]]:23: error: 'apart' calls the host function 'second', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-12]]:5: note: 'second' is declared here, without __device__
  out[1] = first(counter); // expect: cuda-device-host-only 80 // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:12: error: 'apart' calls the host function 'first', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-16]]:5: note: 'first' is declared here, without __device__
  // CHECK-MESSAGES: [[@LINE-3]]:18: error: 'apart' uses the host variable 'counter', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-16]]:5: note: 'counter' is declared here, without __device__ or __constant__
}

__global__ void together(int n) {
  Guard held; // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:9: error: 'together' calls the host function 'Guard::Guard', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-20]]:3: note: 'Guard::Guard' is declared here, without __device__
  std::cout << n << " and " << n; // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'together' uses the host variable 'std::cout', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: iostream: note: 'std::cout' is declared here, without __device__ or __constant__
}
