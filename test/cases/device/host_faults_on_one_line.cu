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
  out[1] = first(counter); // expect: cuda-device-host-only 80 // expect: cuda-device-host-only 80
}

__global__ void together(int n) {
  Guard held; // expect: cuda-device-host-only 80
  std::cout << n << " and " << n; // expect: cuda-device-host-only 80
}
