// The ways to end up on the default stream, and the fix for each.
// archs: 80
__global__ void work(float *v) { v[threadIdx.x] = 1; }
void elsewhere(float *v, cudaStream_t stream = nullptr);
#define RUN(kernel, v) kernel<<<1, 32>>>(v)

static void withDefault(float *v, cudaStream_t stream = 0) { work<<<1, 32, 0, stream>>>(v); }
static void withNone(float *v) {
  work<<<1, 32>>>(v); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'work' is launched on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE+64]]:3: note: 'withNone' is called here
  // CHECK-MESSAGES: [[@LINE+4]]:60: note: the stream is given here
}
static void ignoresIt(cudaStream_t) {}

void forgets(float *v, float *w, float *host, cudaStream_t s) {
  work<<<1, 32, 0>>>(v); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'work' is launched on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-3]]:60: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  work<<<1, 32, 0, s>>>(v);
  work<<<1, 32, 0, 0>>>(v); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'work' is launched on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-9]]:60: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  work<<<1, 32, 0, s>>>(v);
  RUN(work, v); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: 'work' is launched on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-26]]:30: note: the macro launches it here
  // CHECK-MESSAGES: [[@LINE-16]]:60: note: the stream is given here
  [&] { work<<<1, 32>>>(v); }(); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:9: warning: 'work' is launched on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-19]]:60: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  [&] { work<<<1, 32, 0, s>>>(v); }();
  [v] { work<<<1, 32>>>(v); }(); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:9: warning: 'work' is launched on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-25]]:60: note: the stream is given here
  cudaMemsetAsync(v, 0, 128); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'cudaMemsetAsync' works on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-28]]:60: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  cudaMemsetAsync(v, 0, 128, s);
  cudaMemset(v, 0, 128); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'cudaMemset' works on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-34]]:60: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  cudaMemsetAsync(v, 0, 128, s);
  cudaMemcpy(v, w, 128, cudaMemcpyDeviceToDevice); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'cudaMemcpy' works on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-40]]:60: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  cudaMemcpyAsync(v, w, 128, cudaMemcpyDeviceToDevice, s);
  cudaMemcpy(host, v, 128, cudaMemcpyDeviceToHost); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'cudaMemcpy' works on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-46]]:60: note: the stream is given here
  withDefault(v); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'withDefault' works on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-49]]:60: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  withDefault(v, s);
  elsewhere(v); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'elsewhere' works on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-55]]:60: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  elsewhere(v, s);
  withNone(v);
  ignoresIt(nullptr);
}

void configured(float *v, cudaStream_t s) {
  cudaLaunchConfig_t config = {};
  config.gridDim = config.blockDim = 1;
  cudaLaunchKernelEx(&config, work, v); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'work' is launched on the default stream, which need not keep in order with the one that 'configured' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-5]]:40: note: the stream is given here
}

void misplaced(float *v, cudaStream_t s) {
  work<<<1, 32, (size_t)s>>>(v); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: this stream stands where the size of dynamic shared memory belongs, so the launch is refused unless it is the default stream [cuda-launch-stream]
  // CHECK-MESSAGES: unsafe fix: move the stream
  // CHECK-FIXES: replace [[@LINE-3]]
  // CHECK-FIXES: |  work<<<1, 32, 0, s>>>(v);
}

void waitsOnTheWrongOne(cudaStream_t s) {
  float *v;
  cudaMalloc(&v, 128);
  work<<<1, 32>>>(v); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'work' is launched on the default stream, which need not keep in order with the one that 'waitsOnTheWrongOne' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-5]]:38: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  work<<<1, 32, 0, s>>>(v);
  cudaStreamSynchronize(s);
}

template <class T> void neverInstantiated(T *v, cudaStream_t s) {
  work<<<1, 32>>>(v); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'work' is launched on the default stream, which need not keep in order with the one that 'neverInstantiated' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-3]]:62: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  work<<<1, 32, 0, s>>>(v);
}

void readsAfterWait(float *v, float *host, cudaStream_t s) {
  work<<<1, 32, 0, s>>>(v);
  cudaStreamSynchronize(s);
  cudaMemcpy(host, v, 128, cudaMemcpyDeviceToHost);
}

void uploadsItsOwn(const float *host, cudaStream_t s) {
  float *v;
  cudaMalloc(&v, 128);
  cudaMemcpy(v, host, 128, cudaMemcpyHostToDevice);
  work<<<1, 32, 0, s>>>(v);
}

void saysSo(float *v, cudaStream_t s) { work<<<1, 32, 0, cudaStreamLegacy>>>(v); }

// The caller has no stream, and the callee uses what it is given.
void hasNone(float *v) { withDefault(v); }
