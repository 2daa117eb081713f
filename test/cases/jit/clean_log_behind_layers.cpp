// The log is read through a pointer into it, a stream, a scope guard, a callback and the slot.
#include <cuda.h>
#include <nvrtc.h>
#include <algorithm>
#include <cstdio>
#include <iostream>
#include <memory>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#define OPTIONS(why)                                                                     \
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};   \
  void *slots[] = {why, (void *)512}

template <class Fn> struct Finally {
  Fn run;
  ~Finally() { run(); }
};
template <class Fn> Finally<Fn> finally(Fn run) { return {run}; }

void byScopeGuard(CUmodule *unit, const char *ptx) {
  char why[512] = {};
  OPTIONS(why);
  auto guard = finally([&] { std::cerr << why; });
  if (cuModuleLoadDataEx(unit, ptx, 2, keys, slots))
    throw 1;
}

void bySlot(CUmodule *unit, const char *ptx) {
  std::vector<char> why(512);
  OPTIONS(why.data());
  if (cuModuleLoadDataEx(unit, ptx, 2, keys, slots))
    std::cerr << static_cast<char *>(slots[0]);
}

std::optional<std::string> byIterators(CUmodule *unit, const char *ptx) {
  std::vector<char> why(512);
  OPTIONS(why.data());
  if (cuModuleLoadDataEx(unit, ptx, 2, keys, slots))
    return std::string(why.begin(), std::find(why.begin(), why.end(), '\0'));
  return std::nullopt;
}

void byOutParameter(CUmodule *unit, const char *ptx, std::string *out) {
  std::string why(512, '\0');
  OPTIONS(&why.front());
  if (cuModuleLoadDataEx(unit, ptx, 2, keys, slots))
    *out = std::move(why);
}

std::unique_ptr<char[]> byOwner(CUmodule *unit, const char *ptx) {
  std::unique_ptr<char[]> why(new char[512]);
  OPTIONS(why.get());
  return cuModuleLoadDataEx(unit, ptx, 2, keys, slots) ? std::move(why) : nullptr;
}

void byCallback(CUmodule *unit, const char *ptx, void (*report)(int, const char *)) {
  auto why = std::make_shared<std::string>(512, '\0');
  OPTIONS(why->data());
  if (CUresult rc = cuModuleLoadDataEx(unit, ptx, 2, keys, slots))
    report(rc, why->c_str());
}

struct LoadError {
  std::string text;
};
void byException(CUmodule *unit, const char *ptx) {
  std::string why(512, '\0');
  OPTIONS(why.data());
  if (cuModuleLoadDataEx(unit, ptx, 2, keys, slots))
    throw LoadError{std::move(why)};
}

void fail(const std::string &message);
void byMovedMessage(CUmodule *unit, const char *ptx) {
  std::string why(512, '\0');
  OPTIONS(why.data());
  if (cuModuleLoadDataEx(unit, ptx, 2, keys, slots)) {
    std::string message = std::move(why);
    fail("load: " + message);
  }
}

static std::string logOf(nvrtcProgram unit) {
  std::string text(4096, '\0');
  nvrtcGetProgramLog(unit, text.data());
  return text;
}
void byDeleter(const char *source) {
  nvrtcProgram unit;
  nvrtcCreateProgram(&unit, source, "a.cu", 0, nullptr, nullptr);
  std::shared_ptr<void> guard(nullptr, [&](void *) { std::cerr << logOf(unit); });
  if (nvrtcCompileProgram(unit, 0, nullptr))
    throw 1;
}
