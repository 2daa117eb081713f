// archs: 80
// nvcc only warns about this jump.
__global__ void pick(int *v) {
  int step = v[2];
  switch (step) {
  case 1:
    int twice = 2 * step;
    *v = twice;
  default:;
  }
}
