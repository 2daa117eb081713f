// Option arrays that are right, in ways that a simpler model would doubt.
#include <cuda.h>
#include <cstring>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

void show(const char *log);
int setting(const char *name);
void finish(CUlinkState job);

#define LOG_KEYS CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES

void askedTwice(CUmodule *unit, const char *ptx) {
  char why[64];
  std::vector<CUjit_option> keys{LOG_KEYS};
  std::vector<void *> slots{why, (void *)sizeof why};
  if (setting("lines") > 0)
    keys.push_back(CU_JIT_GENERATE_LINE_INFO);
  if (setting("lines") > 0)
    slots.push_back((void *)1);
  cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data());
  show(why);
}

void twoLoops(CUmodule *unit, const char *ptx,
              const std::vector<std::pair<CUjit_option, void *>> &options) {
  CUjit_option keys[4];
  void *slots[4];
  int k = 0, v = 0;
  for (const auto &option : options)
    keys[k++] = option.first;
  for (const auto &option : options)
    slots[v++] = option.second;
  cuModuleLoadDataEx(unit, ptx, 4, keys, slots);
}

void noValueNeeded(CUmodule *unit, const char *ptx) {
  char why[2][64] = {};
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_WALL_TIME, CU_JIT_TARGET_FROM_CUCONTEXT};
  void *slots[3];
  slots[0] = why[1];
  slots[1] = (void *)64;
  cuModuleLoadDataEx(unit, ptx, 4, keys, slots);
  show(why[1]);
}

void otherUnits(CUmodule *unit, const char *ptx) {
  int why[16];
  std::string notes(63, '\0');
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {why, (void *)sizeof why, notes.data(), (void *)64};
  cuModuleLoadDataEx(unit, ptx, 4, keys, slots);
  show((char *)why);
}

void staticSetBefore(CUmodule *unit, const char *ptx) {
  static char why[64];
  static CUjit_option keys[] = {LOG_KEYS};
  static void *slots[] = {why, (void *)sizeof why};
  slots[1] = (void *)sizeof why;
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots);
  show(why);
}

void staticSetAfter(CUmodule *unit, const char *ptx) {
  static char why[64];
  static CUjit_option keys[] = {LOG_KEYS};
  static void *slots[] = {why, (void *)sizeof why};
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots);
  slots[1] = (void *)sizeof why;
  show(why);
}

CUmodule loadedOnce(const char *ptx) {
  static CUmodule unit;
  if (unit)
    return unit;
  static char why[64];
  static CUjit_option keys[] = {LOG_KEYS};
  static void *slots[] = {why, (void *)sizeof why};
  cuModuleLoadDataEx(&unit, ptx, 2, keys, slots);
  show(why);
  return unit;
}

struct MovedIn {
  CUlinkState job;
  char why[64];
  std::vector<void *> kept;

  void begin(bool swap) {
    CUjit_option keys[] = {LOG_KEYS};
    std::vector<void *> slots{why, (void *)sizeof why};
    cuLinkCreate(2, keys, slots.data(), &job);
    if (swap)
      kept.swap(slots);
    else
      kept = std::move(slots);
  }
};

void finishedElsewhere(CUlinkState *job) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS};
  void *slots[] = {why, (void *)sizeof why};
  cuLinkCreate(2, keys, slots, job);
  finish(*job);
  show(why);
}

void *completedHere(CUlinkState *job, const char *path) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS};
  void *slots[] = {why, (void *)sizeof why};
  void *image = nullptr;
  if (cuLinkCreate(2, keys, slots, job) ||
      cuLinkAddFile(*job, CU_JIT_INPUT_PTX, path, 0, nullptr, nullptr) ||
      cuLinkComplete(*job, &image, nullptr))
    show(why);
  return image;
}

void valuesInUnions(CUmodule *unit, const char *ptx) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS};
  union {
    void *address;
    unsigned number;
  } slots[2];
  slots[0].address = why;
  slots[1].number = sizeof why;
  cuModuleLoadDataEx(unit, ptx, 2, keys, (void **)slots);
  show(why);
}

int main(int, char **arguments) {
  static char why[64];
  static CUjit_option keys[] = {LOG_KEYS};
  static void *slots[] = {why, (void *)sizeof why};
  CUmodule unit;
  cuModuleLoadDataEx(&unit, arguments[1], 2, keys, slots);
  show(why);
}
