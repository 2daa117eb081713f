// C: a structure of arrays, a statement expression, goto and compound literals.
#include <cuda.h>
#include <stdio.h>
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdint.h>

struct settings {
  CUjit_option keys[4];
  void *slots[4];
  unsigned used;
  char why[64];
};

static void add(struct settings *s, CUjit_option key, void *item) {
  s->keys[s->used] = key;
  s->slots[s->used++] = item;
}

int load_built(CUmodule *unit, const char *ptx, unsigned cap) {
  struct settings s = {.used = 0};
  add(&s, CU_JIT_ERROR_LOG_BUFFER, s.why);
  add(&s, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, (void *)sizeof s.why);
  add(&s, CU_JIT_MAX_REGISTERS, &cap); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:33: error: 'CU_JIT_MAX_REGISTERS' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:11: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+2]]:28: note: the options go to 'cuModuleLoadDataEx' here
  // CHECK-MESSAGES: safe fix: pass the number itself
  int rc = ({ CUresult e = cuModuleLoadDataEx(unit, ptx, s.used, s.keys, s.slots); e; }); // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:28: warning: when 'cuModuleLoadDataEx' fails, its error log is never read; show the buffer before handling the failure [cuda-jit-error-log]
  // CHECK-MESSAGES: [[@LINE+14]]:3: note: the failure path leaves here, log unread
  // CHECK-MESSAGES: safe fix: print the error log on failure
  // CHECK-FIXES: replace [[@LINE-9]] to [[@LINE-4]]
  // CHECK-FIXES: |  add(&s, CU_JIT_MAX_REGISTERS, (void *)(uintptr_t)cap);
  // CHECK-FIXES: |  int rc = ({ s.why[0] = '\0';
  // CHECK-FIXES: |  CUresult e = cuModuleLoadDataEx(unit, ptx, s.used, s.keys, s.slots);
  // CHECK-FIXES: |  if (e != CUDA_SUCCESS)
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", s.why);
  // CHECK-FIXES: |  e; });
  if (rc)
    goto fail;
  puts(s.why);
  return 0;
fail:
  return rc ?: 1;
}

void load_inline(CUmodule *unit, const char *ptx, unsigned room) {
  char why[room];
  if (cuModuleLoadDataEx(unit, ptx, 2,
                         (CUjit_option[]){CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES},
                         (void *[]){why, &room})) // expect: cuda-jit-option-value -
                         // CHECK-MESSAGES: [[@LINE-1]]:42: error: 'CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
                         // CHECK-MESSAGES: [[@LINE-3]]:68: note: the key is given here
                         // CHECK-MESSAGES: [[@LINE-5]]:7: note: the options go to 'cuModuleLoadDataEx' here
                         // CHECK-MESSAGES: safe fix: pass the number itself
                         // CHECK-FIXES: replace [[@LINE-5]]
                         // CHECK-FIXES: |                         (void *[]){why, (void *)(uintptr_t)room}))
    puts(why);
}
