#include "generated.h"
__global__ void fill(int *p) { *p = 1; }
