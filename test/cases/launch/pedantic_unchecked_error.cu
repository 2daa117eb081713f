// Errors that nobody reads. The fix takes a macro that fits the function.
// archs: 80
// options: --checks=cuda-pedantic-unchecked-error
#include <cstdlib>
__global__ void work(float *v) { v[0] = 1; }

void beforeAnyMacro(float *v) {
  cudaFree(v); // expect: cuda-pedantic-unchecked-error -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: nothing reads the error that 'cudaFree' returns [cuda-pedantic-unchecked-error]
}

#define TRY(call) do { if (cudaError_t e = (call)) return e; } while (0)
#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)

cudaError_t tries(float *v) {
  TRY(cudaMemset(v, 0, 4));
  TRY(cudaMemset(v, 0, 4));
  TRY(cudaMemset(v, 0, 4));
  cudaDeviceSynchronize(); // expect: cuda-pedantic-unchecked-error -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: nothing reads the error that 'cudaDeviceSynchronize' returns [cuda-pedantic-unchecked-error]
  // CHECK-MESSAGES: unsafe fix: check it with TRY
  // CHECK-FIXES: replace [[@LINE-3]]
  // CHECK-FIXES: |  TRY(cudaDeviceSynchronize());
  return cudaSuccess;
}

void synchronisesOnly(float *v, bool again) {
  work<<<1, 1>>>(v); // expect: cuda-pedantic-unchecked-error -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: nothing reads this launch's error: if it is refused, a later synchronisation still succeeds [cuda-pedantic-unchecked-error]
  // CHECK-MESSAGES: unsafe fix: check it with MUST
  // CHECK-FIXES: insert after [[@LINE-3]]
  // CHECK-FIXES: |  MUST(cudaGetLastError());
  if (again)
    work<<<1, 1>>>(v); // expect: cuda-pedantic-unchecked-error -
    // CHECK-MESSAGES: [[@LINE-1]]:5: warning: nothing reads this launch's error: if it is refused, a later synchronisation still succeeds [cuda-pedantic-unchecked-error]
    // CHECK-MESSAGES: unsafe fix: check it with MUST
    // CHECK-FIXES: replace [[@LINE-3]]
    // CHECK-FIXES: |    {
    // CHECK-FIXES: |      work<<<1, 1>>>(v);
    // CHECK-FIXES: |      MUST(cudaGetLastError());
    // CHECK-FIXES: |    }
  MUST(cudaDeviceSynchronize());
  cudaFree(v); // expect: cuda-pedantic-unchecked-error -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: nothing reads the error that 'cudaFree' returns [cuda-pedantic-unchecked-error]
  // CHECK-MESSAGES: unsafe fix: check it with MUST
  // CHECK-FIXES: replace [[@LINE-3]]
  // CHECK-FIXES: |  MUST(cudaFree(v));
  (void)cudaDeviceReset();
}

static void launch(float *v) { work<<<1, 1>>>(v); }
static void check() { MUST(cudaPeekAtLastError()); }
void callerReads(float *v) {
  cudaMemset(v, 0, 4);
  launch(v);
  check();
}

struct Owner {
  float *v;
  ~Owner() {
    cudaFree(v); // expect: cuda-pedantic-unchecked-error -
    // CHECK-MESSAGES: [[@LINE-1]]:5: warning: nothing reads the error that 'cudaFree' returns [cuda-pedantic-unchecked-error]
  }
};
