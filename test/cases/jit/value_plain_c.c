// C: a structure of arrays, a statement expression, goto and compound literals.
#include <cuda.h>
#include <stdio.h>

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
  int rc = ({ CUresult e = cuModuleLoadDataEx(unit, ptx, s.used, s.keys, s.slots); e; }); // expect: cuda-jit-error-log -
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
    puts(why);
}
