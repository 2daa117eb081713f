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
      std::exit(1);
    return image;
  }
};

void loadLinked(CUmodule *unit, const std::string &ptx) {
  Link link;
  link.add(ptx);
  cuModuleLoadData(unit, link.finish());
}
