// A search may return from its grid-stride loop, because the thread's later hits cannot be the first.
// archs: 90
__global__ void firstMatch(const int* haystack, int n, int needle, int* position) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    if (haystack[i] == needle) {
      atomicMin(position, i);
      return;
    }
  }
}

void findFirst(const int* haystack, int n, int needle, int* position) {
  firstMatch<<<4, 128>>>(haystack, n, needle, position);
}
