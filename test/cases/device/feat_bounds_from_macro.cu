// archs: 75 80
// The note leads to the number.
#define BLOCKS 2
__global__ void __launch_bounds__(1024, BLOCKS) fill(int *out) { *out = 1; } // expect: cuda-device-arch-feature 75
