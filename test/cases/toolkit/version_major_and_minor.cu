// archs: 80
// CUDA 13.0 fails the first test, and 11.8 passes the second.
#if __CUDACC_VER_MAJOR__ >= 12 && __CUDACC_VER_MINOR__ >= 4 // expect: cuda-toolkit-version-macro -
int stages = 3;
#endif
#if __CUDACC_VER_MAJOR__ <= 12 && __CUDACC_VER_MINOR__ < 2 // expect: cuda-toolkit-version-macro -
int workaround = 1;
#endif
#if __CUDACC_VER_MAJOR__ >= 12
#if __CUDACC_VER_MINOR__ >= 8 // expect: cuda-toolkit-version-macro -
int wide = 1;
#endif
#endif
