// Through a pointer the host reaches a kernel's stub, and runs none of its body.
// archs: 80
__global__ void clear(float *v) { v[0] = 0; }

template <class Work> void repeat(Work work, float *v) { work(v); }

void run() {
  float *v;
  cudaMalloc(&v, 128);
  repeat(clear, v);
}
