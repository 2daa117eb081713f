// Code that runs out of turn, or in place of other code, gets no values that it cannot see.
#include <cuda.h>
#include <cstdio>
#include <functional>
#include <mutex>

#define LOAD(level)                                                                        \
  {                                                                                        \
    char why[256] = "";                                                                    \
    CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,    \
                           CU_JIT_OPTIMIZATION_LEVEL};                                     \
    void *slots[] = {why, (void *)sizeof why, (void *)(size_t)(level)};                    \
    if (cuModuleLoadDataEx(&unit, ptx, 3, keys, slots))                                    \
      puts(why);                                                                           \
  }
extern CUmodule unit;
extern const char *ptx;
bool more();

void changedBeforeTheTaskRuns() {
  int level = 9;
  std::function<void()> task = [&] { LOAD(level) };
  level = 3;
  task();
}

struct Deferred {
  int level;
  std::function<void()> task;
  void run() {
    level = 9;
    task = [this] { LOAD(level) };
    level = 3;
    task();
  }
};

void secondCallDoesNothing() {
  std::once_flag flag;
  int level = 3;
  auto load = [&] { LOAD(level) };
  std::call_once(flag, load);
  level = 9;
  std::call_once(flag, load);
}

struct Abstract {
  virtual int level() { return 9; }
  virtual void name() = 0;
  void load() { LOAD(level()) }
};
struct Modest : Abstract {
  int level() override { return 2; }
  void name() override {}
};
void overridden() { Modest().load(); }

void setInTheLoop() {
  int level = 9, seen = 0;
  while (more())
    if (++seen == 100)
      level = 1;
  if (seen == 500)
    LOAD(level)
}

// Either function may be the one that is meant for this load.
struct TwoSetups {
  char why[256];
  CUjit_option keys[3];
  void *slots[3];
  void draft() { keys[2] = CU_JIT_OPTIMIZATION_LEVEL, slots[2] = (void *)9; }
  void finish() { slots[2] = (void *)3; }
  void load() {
    if (cuModuleLoadDataEx(&unit, ptx, 3, keys, slots))
      puts(why);
  }
};
