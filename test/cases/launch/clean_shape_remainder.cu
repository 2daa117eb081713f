// The second launch keeps the layout of the first, so its x is not free.
// archs: 80
__global__ void pool(float *v) { v[0] = 1; }

void run(float *v, int rows, int planes) {
  if (rows >= 64)
    pool<<<dim3(rows / 64, planes), 64>>>(v);
  if (rows % 64)
    pool<<<dim3(1, planes), 64>>>(v);
}
