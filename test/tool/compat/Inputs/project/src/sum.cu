__global__ void sum(int *p) { /* naïve */ *p = __reduce_add_sync(~0u, *p); }
