// archs: 80
// nvcc only warns about these jumps.
__global__ void pick(int *v) {
  if (v[1])
    goto done;
  int step = v[2];
  switch (step) {
  case 1:
    int twice = 2 * step;
    *v = twice;
  default:;
  }
done:;
}
