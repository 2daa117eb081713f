// A guard destroys the program, only the log's size is asked for, or the wrong log is fetched.
#include <nvJitLink.h>
#include <nvrtc.h>
#include <cstdio>
#include <stdexcept>

struct Program {
  nvrtcProgram unit = nullptr;
  ~Program() { nvrtcDestroyProgram(&unit); }
};

void compileGuarded(const char *source) {
  Program program;
  nvrtcCreateProgram(&program.unit, source, "a.cu", 0, nullptr, nullptr);
  if (nvrtcCompileProgram(program.unit, 0, nullptr)) { // expect: cuda-jit-error-log -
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
      nvJitLinkComplete(job)) { // expect: cuda-jit-error-log -
    nvJitLinkGetInfoLog(job, notes);
    std::fputs(notes, stderr);
  }
  nvJitLinkDestroy(&job);
}
