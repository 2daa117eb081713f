// A long batch is launched in slices that each fit the grid's y.
// archs: 80
#include <cuda_runtime.h>

__global__ void zero_frames(short* frames, int samples) {
  short* frame = frames + size_t(blockIdx.y) * samples;
  for (int s = threadIdx.x; s < samples; s += blockDim.x) frame[s] = 0;
}

void mute(short* frames, size_t count, int samples, cudaStream_t stream) {
  const size_t step = 32768;
  for (size_t done = 0; done < count; done += step) {
    const size_t left = count - done;
    dim3 grid(1, unsigned(left < step ? left : step));
    zero_frames<<<grid, 96, 0, stream>>>(frames + done * samples, samples);
  }
}
