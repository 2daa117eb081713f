// A guard destroys the program, only the log's size is asked for, or the wrong log is fetched.
#include <nvJitLink.h>
#include <nvrtc.h>
#include <cstdio>
#include <stdexcept>
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdlib.h>

struct Program {
  nvrtcProgram unit = nullptr;
  ~Program() { nvrtcDestroyProgram(&unit); }
};

void compileGuarded(const char *source) {
  Program program;
  nvrtcCreateProgram(&program.unit, source, "a.cu", 0, nullptr, nullptr);
  if (nvrtcCompileProgram(program.unit, 0, nullptr)) { // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: when 'nvrtcCompileProgram' fails, its error log is never read; call 'nvrtcGetProgramLog' before handling the failure [cuda-jit-error-log]
  // CHECK-MESSAGES: [[@LINE+15]]:5: note: the failure path leaves here, log unread
  // CHECK-MESSAGES: safe fix: print the error log on failure
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  const auto jitStatus = nvrtcCompileProgram(program.unit, 0, nullptr);
  // CHECK-FIXES: |  if (jitStatus != NVRTC_SUCCESS) {
  // CHECK-FIXES: |    size_t jitSize = 0;
  // CHECK-FIXES: |    nvrtcGetProgramLogSize(program.unit, &jitSize);
  // CHECK-FIXES: |    char *jitLog = (char *)calloc(jitSize + 1, 1);
  // CHECK-FIXES: |    if (jitLog && nvrtcGetProgramLog(program.unit, jitLog) == 0)
  // CHECK-FIXES: |      fprintf(stderr, "%s\n", jitLog);
  // CHECK-FIXES: |    free(jitLog);
  // CHECK-FIXES: |  }
  // CHECK-FIXES: |  if (jitStatus) {
    std::size_t bytes = 0;
    nvrtcGetProgramLogSize(program.unit, &bytes);
    throw std::runtime_error(bytes > 1 ? "errors" : "no errors");
  }
}

void linkFile(const char *path) {
  const char *flags[] = {"-arch=sm_80", "-lto"};
  char notes[4096];
  nvJitLinkHandle job;
  nvJitLinkCreate(&job, 2, flags);
  if (nvJitLinkAddFile(job, NVJITLINK_INPUT_LTOIR, path) || // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: when 'nvJitLinkAddFile' fails, its error log is never read; call 'nvJitLinkGetErrorLog' before handling the failure [cuda-jit-error-log]
  // CHECK-MESSAGES: [[@LINE+20]]:1: note: the failure path leaves here, log unread
  // CHECK-MESSAGES: safe fix: print the error log on failure
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  const auto jitStatus = nvJitLinkAddFile(job, NVJITLINK_INPUT_LTOIR, path);
  // CHECK-FIXES: |  if (jitStatus != NVJITLINK_SUCCESS) {
  // CHECK-FIXES: |    size_t jitSize = 0;
  // CHECK-FIXES: |    nvJitLinkGetErrorLogSize(job, &jitSize);
  // CHECK-FIXES: |    char *jitLog = (char *)calloc(jitSize + 1, 1);
  // CHECK-FIXES: |    if (jitLog && nvJitLinkGetErrorLog(job, jitLog) == 0)
  // CHECK-FIXES: |      fprintf(stderr, "%s\n", jitLog);
  // CHECK-FIXES: |    free(jitLog);
  // CHECK-FIXES: |  }
  // CHECK-FIXES: |  if (jitStatus ||
      nvJitLinkComplete(job)) { // expect: cuda-jit-error-log -
      // CHECK-MESSAGES: [[@LINE-1]]:7: warning: when 'nvJitLinkComplete' fails, its error log is never read; call 'nvJitLinkGetErrorLog' before handling the failure [cuda-jit-error-log]
      // CHECK-MESSAGES: [[@LINE+5]]:1: note: the failure path leaves here, log unread
    nvJitLinkGetInfoLog(job, notes);
    std::fputs(notes, stderr);
  }
  nvJitLinkDestroy(&job);
}
