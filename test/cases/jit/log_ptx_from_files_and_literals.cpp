// Loads that take no options, of images that the code shows to be PTX.
#include <cuda.h>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

void byName(CUmodule *unit, const std::string &folder) {
  cuModuleLoad(unit, (folder + "/kernels.ptx").c_str()); // expect: cuda-jit-error-log -
}

void byStream(CUmodule *unit) {
  std::ifstream in("kernels.ptx");
  std::stringstream text;
  text << in.rdbuf();
  cuModuleLoadData(unit, text.str().c_str()); // expect: cuda-jit-error-log -
}

void byStdio(CUmodule *unit, std::size_t bytes) {
  std::vector<char> text(bytes + 1);
  std::FILE *in = std::fopen("kernels.ptx", "rb");
  text[std::fread(text.data(), 1, bytes, in)] = 0;
  cuModuleLoadData(unit, text.data()); // expect: cuda-jit-error-log -
}

static const char *kIdle = R"(
.version 8.0
.target sm_75
.visible .entry idle() { ret; }
)";
void byLiteral(CUmodule *unit) { cuModuleLoadData(unit, kIdle); } // expect: cuda-jit-error-log -
