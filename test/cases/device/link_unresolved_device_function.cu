// archs: 80
// flags: -O2
// Without -rdc, a device function that is only declared stops ptxas with "Unresolved extern function".
__host__ __device__ bool overlaps(const float *a, const float *b);
__global__ void test(const float *boxes, bool *out) {
  *out = overlaps(boxes, boxes + 6); // expect: cuda-device-link 80
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: the device function 'overlaps' is not defined in this file, which is built without -rdc=true; this breaks the build for sm_80 [cuda-device-link]
  // CHECK-MESSAGES: [[@LINE-4]]:26: note: it is declared here
  // CHECK-MESSAGES: [[@LINE-3]]:10: note: define it in a header, or build with -rdc=true
}
