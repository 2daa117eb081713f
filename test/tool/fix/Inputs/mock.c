// A driver that prints what it is given, and a main that runs each generated function on each
// input. Error logs are left out of that trace, as fixes add them.
#include <cuda.h>
#include <nvrtc.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int runCase(int number, int input);

static int current, input, failing;
static jmp_buf leave;

int effect(int what) {
  printf("effect %d\n", what);
  return what;
}
void stop(void) { longjmp(leave, 1); }
void quoted(const char *text) { printf("names the call: %d\n", strstr(text, "cu") || strstr(text, "nvrtc")); }

struct Log {
  char *text;
  void **size;
};

static struct Log take(unsigned count, CUjit_option *keys, void **values) {
  struct Log log = {0, 0};
  for (unsigned i = 0; i < count; ++i) {
    if (keys[i] == CU_JIT_ERROR_LOG_BUFFER) {
      log.text = values[i];
    } else if (keys[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES) {
      log.size = &values[i];
    } else {
      // An address stands for the number that its author meant.
      uintptr_t number = (uintptr_t)values[i];
      printf("option %d = %u\n", keys[i], number > 0xffff ? *(unsigned *)values[i] : (unsigned)number);
      if (keys[i] == CU_JIT_WALL_TIME)
        values[i] = (void *)77;
    }
  }
  return log;
}

static CUresult compile(struct Log log) {
  puts("compile");
  // The last inputs fail before there is anything to log.
  if (failing == 1 && log.text)
    snprintf(log.text, (size_t)*log.size, "log %d", current);
  return failing ? CUDA_ERROR_INVALID_PTX : CUDA_SUCCESS;
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count, CUjit_option *keys, void **values) {
  return compile(take(count, keys, values));
}
CUresult cuModuleLoadData(CUmodule *module, const void *image) { return compile(take(0, 0, 0)); }
CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *keys, void **values, unsigned count,
                           CUlibraryOption *ownKeys, void **ownValues, unsigned ownCount) {
  return compile(take(count, keys, values));
}

static struct Log linkLog;
CUresult cuLinkCreate(unsigned count, CUjit_option *keys, void **values, CUlinkState *link) {
  linkLog = take(count, keys, values);
  *link = (CUlinkState)&linkLog;
  return CUDA_SUCCESS;
}
CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void *data, size_t size, const char *name,
                       unsigned count, CUjit_option *keys, void **values) {
  return compile(linkLog);
}
CUresult cuLinkComplete(CUlinkState link, void **cubin, size_t *size) { return compile(linkLog); }
CUresult cuLinkDestroy(CUlinkState link) { return CUDA_SUCCESS; }
void finishElsewhere(CUlinkState link) { compile(linkLog); }

static intptr_t programs, compiled;
nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *text, const char *name, int count,
                               const char *const *headers, const char *const *names) {
  *program = (nvrtcProgram)++programs;
  return NVRTC_SUCCESS;
}
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char *const *options) {
  printf("compile program %d\n", (int)(compiled = (intptr_t)program));
  return failing ? NVRTC_ERROR_COMPILATION : NVRTC_SUCCESS;
}
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size) {
  *size = 16;
  return NVRTC_SUCCESS;
}
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log) {
  snprintf(log, 16, "log %d", (intptr_t)program == compiled ? current : -1);
  return NVRTC_SUCCESS;
}

int main(int argc, char **argv) {
  setvbuf(stdout, 0, _IOLBF, 0);
  for (current = 0; current < atoi(argv[1]); ++current)
    for (input = 0; input < 6; ++input) {
      printf("case %d, input %d\n", current, input);
      fprintf(stderr, "case %d\n", current);
      failing = input / 2;
      if (setjmp(leave))
        puts("stopped");
      else
        printf("result %d\n", runCase(current, input));
    }
}
