// archs: 80
// CUDA 13.0 fails the first test, and 11.8 passes the second.
#if __CUDACC_VER_MAJOR__ >= 12 && __CUDACC_VER_MINOR__ >= 4 // expect: cuda-toolkit-version-macro -
// CHECK-MESSAGES: [[@LINE-1]]:2: warning: __CUDACC_VER_MINOR__ is also tested for newer major versions, in each of which it starts again at 0 [cuda-toolkit-version-macro]
// CHECK-MESSAGES: [[@LINE-2]]:2: note: test it only where __CUDACC_VER_MAJOR__ is equal
// CHECK-MESSAGES: unsafe fix: let a newer major version pass
// CHECK-FIXES: replace [[@LINE-4]]
// CHECK-FIXES: |#if __CUDACC_VER_MAJOR__ >= 12 && (__CUDACC_VER_MAJOR__ > 12 || __CUDACC_VER_MINOR__ >= 4)
int stages = 3;
#endif
#if __CUDACC_VER_MAJOR__ <= 12 && __CUDACC_VER_MINOR__ < 2 // expect: cuda-toolkit-version-macro -
// CHECK-MESSAGES: [[@LINE-1]]:2: warning: __CUDACC_VER_MINOR__ is also tested for older major versions, in each of which it starts again at 0 [cuda-toolkit-version-macro]
// CHECK-MESSAGES: [[@LINE-2]]:2: note: test it only where __CUDACC_VER_MAJOR__ is equal
int workaround = 1;
#endif
#if __CUDACC_VER_MAJOR__ >= 12
#if __CUDACC_VER_MINOR__ >= 8 // expect: cuda-toolkit-version-macro -
// CHECK-MESSAGES: [[@LINE-1]]:2: warning: __CUDACC_VER_MINOR__ is also tested for newer major versions, in each of which it starts again at 0 [cuda-toolkit-version-macro]
// CHECK-MESSAGES: [[@LINE-2]]:2: note: test it only where __CUDACC_VER_MAJOR__ is equal
int wide = 1;
#endif
#endif
