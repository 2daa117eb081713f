// A larger block would overwrite the slots, so the kernel is for one warp.
// archs: 90
__global__ void mirror(float *v) {
  __shared__ float slot[32];
  slot[threadIdx.x % 32] = v[threadIdx.x];
  __syncwarp();
  v[threadIdx.x] = slot[31 - threadIdx.x % 32];
}
