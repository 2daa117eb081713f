// Lets a host compiler stand in for nvcc's device pass. A trap throws, and its message is dropped.
#include <stdio.h>
#define __CUDA_ARCH__ 750
#define __device__
#define printf(...) (void)0
[[noreturn]] inline void __trap() { throw 0; }
