// The log reaches its reader through a guard, a view, a callback, a result and a member.
#include <cuda.h>
#include <cstdio>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#define OR_THROW(call) do { if (call) throw std::runtime_error("failed"); } while (0)

static CUresult loadWith(CUmodule *unit, const char *ptx, char *why) {
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {why, (void *)512};
  return cuModuleLoadDataEx(unit, ptx, 2, keys, slots);
}

struct PrintedLog {
  char text[512] = {};
  ~PrintedLog() { std::fputs(text, stderr); }
};
void byGuard(CUmodule *unit, const char *ptx) {
  PrintedLog log;
  OR_THROW(loadWith(unit, ptx, log.text));
}

void byView(CUmodule *unit, const char *ptx) {
  char why[512] = {};
  std::string_view view(why, sizeof why);
  if (loadWith(unit, ptx, why))
    throw std::runtime_error(std::string(view));
}

void byCallback(CUmodule *unit, const char *ptx) {
  char why[512] = {};
  std::function<void()> show = [&] { std::fputs(why, stderr); };
  if (loadWith(unit, ptx, why))
    show();
}

struct Outcome {
  CUresult status;
  std::string why = std::string(512, '\0');
};
Outcome byResult(CUmodule *unit, const char *ptx) {
  Outcome outcome;
  outcome.status = loadWith(unit, ptx, &outcome.why[0]);
  return outcome;
}

struct Session {
  char why[512];
  void load(CUmodule *unit, const char *ptx) { OR_THROW(loadWith(unit, ptx, why)); }
};

char *byHeap(CUmodule *unit, const char *ptx) {
  char *why = new char[512]();
  if (loadWith(unit, ptx, why))
    return why;
  delete[] why;
  return nullptr;
}

void byCharacter(CUmodule *unit, const char *ptx) {
  char why[512] = {};
  if (loadWith(unit, ptx, why))
    for (char letter : why)
      std::fputc(letter, stderr);
}

void whenDebugging(CUmodule *unit, const char *ptx) {
  char why[512] = {};
  if (loadWith(unit, ptx, why)) {
#ifdef DEMO_DEBUG
    std::fputs(why, stderr);
#endif
  }
}
