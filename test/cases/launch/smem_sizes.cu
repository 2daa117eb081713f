// What the kernel uses of dynamic shared memory, against what it is given.
// archs: 80
__global__ void row(float *v, int n) {
  extern __shared__ float held[];
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    held[i] = v[i];
  __syncthreads();
  v[threadIdx.x] = held[0];
}

__global__ void twoHalves(float *v) {
  extern __shared__ float held[];
  held[threadIdx.x] = held[blockDim.x + threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = held[0];
}

__global__ void optional(float *v, bool stages) {
  extern __shared__ float held[];
  if (stages)
    held[threadIdx.x] = v[threadIdx.x];
  v[threadIdx.x] += 1;
}
bool wantsStages();

void count(float *v, int n) {
  row<<<1, 256, n>>>(v, n); // expect: cuda-launch-shared-memory -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the size of dynamic shared memory is in bytes, and this is the count of the elements of 'held', which have 4 each [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-23]]:5: note: thread 128 writes at byte 512 here
}
void bytes(float *v, int n) { row<<<1, 256, n * sizeof(float)>>>(v, n); }
void callersBytes(float *v, int n, int size) { row<<<1, 256, size>>>(v, n); }

void half(float *v) {
  twoHalves<<<1, 128, 128 * sizeof(float)>>>(v); // expect: cuda-launch-shared-memory -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the launch gives 512 bytes of dynamic shared memory, and the kernel uses 1024 [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-24]]:23: note: thread 0 writes at byte 512 here
}

void switchedOff(float *v) { optional<<<1, 64>>>(v, false); }
void switchedElsewhere(float *v) { optional<<<1, 64>>>(v, wantsStages()); }
