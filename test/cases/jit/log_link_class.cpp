// A class owns the link; one member shows the log on failure, and the other exits first.
#include <cuda.h>
#include <cstdio>
#include <cstdlib>
#include <string>

class Link {
  CUlinkState job_;
  char why_[512] = {};
  CUjit_option keys_[2] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots_[2] = {why_, (void *)sizeof why_};

public:
  Link() { cuLinkCreate(2, keys_, slots_, &job_); }
  ~Link() { cuLinkDestroy(job_); }
  void add(std::string ptx) {
    if (cuLinkAddData(job_, CU_JIT_INPUT_PTX, ptx.data(), ptx.size() + 1, "a", 0, nullptr, nullptr)) {
      std::fputs(why_, stderr);
      std::exit(1);
    }
  }
  void *finish() {
    void *image;
    if (cuLinkComplete(job_, &image, nullptr)) // expect: cuda-jit-error-log -
    // CHECK-MESSAGES: [[@LINE-1]]:9: warning: when 'cuLinkComplete' fails, its error log is never read; show the buffer before handling the failure [cuda-jit-error-log]
    // CHECK-MESSAGES: [[@LINE+7]]:7: note: the failure path leaves here, log unread
    // CHECK-MESSAGES: safe fix: print the error log on failure
    // CHECK-FIXES: replace [[@LINE-4]]
    // CHECK-FIXES: |    const auto jitStatus = cuLinkComplete(job_, &image, nullptr);
    // CHECK-FIXES: |    if (jitStatus != CUDA_SUCCESS)
    // CHECK-FIXES: |      fprintf(stderr, "%s\n", why_);
    // CHECK-FIXES: |    if (jitStatus)
      std::exit(1);
    return image;
  }
};

void loadLinked(CUmodule *unit, const std::string &ptx) {
  Link link;
  link.add(ptx);
  cuModuleLoadData(unit, link.finish());
}
