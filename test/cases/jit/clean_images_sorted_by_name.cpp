// The code tests the file's name, and only the other kind reaches the plain load.
#include <cuda.h>
#include <cstdio>
#include <cstring>
#include <string>

static std::string locate(const char *stem) { return std::string(stem) + ".ptx"; }
void loadText(CUmodule *unit, const std::string &path);

void loadEither(CUmodule *unit, const char *stem) {
  const std::string path = locate(stem);
  if (path.rfind("ptx") != std::string::npos)
    loadText(unit, path);
  else
    cuModuleLoad(unit, path.c_str());
}

static const char kBuilt[] = {0x7f, 'E', 'L', 'F', 2, 1, 1};
void loadBytes(CUmodule *unit) { cuModuleLoadDataEx(unit, kBuilt, 0, nullptr, nullptr); }
