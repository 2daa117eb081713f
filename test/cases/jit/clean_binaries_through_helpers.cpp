// A helper is only ever given a cubin, a link has only objects, and PTX takes the other branch.
#include <cuda.h>
#include <nvrtc.h>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

static std::string slurp(const std::string &path) {
  std::ifstream in(path, std::ios::binary);
  if (!in)
    return "";
  return {std::istreambuf_iterator<char>(in), std::istreambuf_iterator<char>()};
}
static void loadImage(CUmodule *unit, const std::string &image) {
  cuModuleLoadDataEx(unit, image.data(), 0, nullptr, nullptr);
}
void loadBuilt(CUmodule *unit) { loadImage(unit, slurp("kernels.cubin")); }

void linkObjects(void *image, std::size_t bytes) {
  CUlinkState job;
  cuLinkCreate(0, nullptr, nullptr, &job);
  cuLinkAddData(job, CU_JIT_INPUT_CUBIN, image, bytes, "a", 0, nullptr, nullptr);
  cuLinkAddFile(job, CU_JIT_INPUT_LIBRARY, "libcudadevrt.a", 0, nullptr, nullptr);
  cuLinkComplete(job, &image, &bytes);
  cuLinkDestroy(job);
}

void loadEither(CUmodule *unit, nvrtcProgram compiled, bool native, std::size_t bytes) {
  std::vector<char> image(bytes);
  (native ? nvrtcGetCUBIN : nvrtcGetPTX)(compiled, image.data());
  if (native) {
    cuModuleLoadData(unit, image.data());
    return;
  }
  char why[512] = {};
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {why, (void *)sizeof why};
  if (cuModuleLoadDataEx(unit, image.data(), 2, keys, slots))
    std::fputs(why, stderr);
}
