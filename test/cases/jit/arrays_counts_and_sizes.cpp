// Counts, sizes and partners that do not fit, in every kind of storage.
#include <cuda.h>
#include <array>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

void show(const char *log);

#define LOG_KEYS CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES

void shortValues(CUmodule *unit, const char *ptx) {
  char why[64];
  std::array<CUjit_option, 3> keys{LOG_KEYS, CU_JIT_LOG_VERBOSE};
  std::array<void *, 2> slots{why, (void *)sizeof why};
  cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data()); // expect: cuda-jit-option-arrays -
  show(why);
}

void allocatedInElements(CUmodule *unit, const char *ptx) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS};
  void **slots = (void **)std::malloc(2);
  slots[0] = why;
  slots[1] = (void *)sizeof why;
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-option-arrays -
  show(why);
}

void nullArrays(CUmodule *unit, const void *cubin) {
  cuModuleLoadDataEx(unit, cubin, 1, nullptr, nullptr); // expect: cuda-jit-option-arrays -
}

void singleOption(CUmodule *unit, const void *cubin) {
  CUjit_option key = CU_JIT_LOG_VERBOSE;
  void *slot = (void *)1;
  cuModuleLoadDataEx(unit, cubin, 2, &key, &slot); // expect: cuda-jit-option-arrays -
}

void lastKeyLeftOut(CUmodule *unit, const char *ptx) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_MAX_REGISTERS};
  void *slots[] = {why, (void *)sizeof why, (void *)32};
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-option-arrays -
  show(why);
}

void valueWithoutKey(CUmodule *unit, const char *ptx, bool lines) {
  char why[64];
  std::vector<CUjit_option> keys{LOG_KEYS};
  std::vector<void *> slots{why, (void *)sizeof why};
  if (lines)
    slots.push_back((void *)1);
  cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data()); // expect: cuda-jit-option-arrays -
  show(why);
}

void zeroFilledKey(CUmodule *unit, const char *ptx) {
  char why[64];
  CUjit_option keys[3] = {LOG_KEYS};
  void *slots[3] = {why, (void *)sizeof why};
  cuModuleLoadDataEx(unit, ptx, 3, keys, slots); // expect: cuda-jit-option-arrays -
  show(why);
}

void setUnderCondition(CUmodule *unit, const char *ptx, bool lines) {
  char why[64];
  CUjit_option *keys = new CUjit_option[3];
  void **slots = new void *[3];
  keys[0] = CU_JIT_ERROR_LOG_BUFFER;
  slots[0] = why;
  keys[1] = CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
  slots[1] = (void *)sizeof why;
  keys[2] = CU_JIT_GENERATE_LINE_INFO;
  if (lines)
    slots[2] = (void *)1;
  cuModuleLoadDataEx(unit, ptx, 3, keys, slots); // expect: cuda-jit-option-arrays -
  show(why);
}

void sizeWithoutBuffer(CUmodule *unit, const char *ptx) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {why, (void *)sizeof why, (void *)sizeof why};
  cuModuleLoadDataEx(unit, ptx, 3, keys, slots); // expect: cuda-jit-option-arrays -
  show(why);
}

void sizeOfOtherBuffer(CUmodule *unit, const char *ptx) {
  auto why = std::make_unique<char[]>(64);
  char notes[128];
  CUjit_option keys[] = {LOG_KEYS};
  void *slots[] = {why.get(), (void *)sizeof notes};
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-option-arrays -
  show(why.get());
}

void onlyReserved(CUmodule *unit, const char *ptx) {
  std::string why;
  why.reserve(64);
  CUjit_option keys[] = {LOG_KEYS};
  void *slots[] = {why.data(), (void *)64};
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-option-arrays -
  show(why.data());
}

void tooManySymbols(CUmodule *unit, const void *cubin, void *address) {
  const char *names[] = {"table"};
  void *addresses[] = {address};
  CUjit_option keys[] = {CU_JIT_GLOBAL_SYMBOL_NAMES, CU_JIT_GLOBAL_SYMBOL_ADDRESSES,
                         CU_JIT_GLOBAL_SYMBOL_COUNT};
  void *slots[] = {names, addresses, (void *)2};
  cuModuleLoadDataEx(unit, cubin, 3, keys, slots); // expect: cuda-jit-option-arrays -
}

void logForAnInput(CUlinkState job, char *ptx, std::size_t bytes) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS};
  void *slots[] = {why, (void *)sizeof why};
  cuLinkAddData(job, CU_JIT_INPUT_PTX, ptx, bytes, "a", 2, keys, slots); // expect: cuda-jit-option-arrays -
  show(why);
}

void threadsAndTarget(CUmodule *unit, const void *cubin) {
  CUjit_option keys[] = {CU_JIT_THREADS_PER_BLOCK, CU_JIT_TARGET};
  void *slots[] = {(void *)128, (void *)CU_TARGET_COMPUTE_80};
  cuModuleLoadDataEx(unit, cubin, 2, keys, slots); // expect: cuda-jit-option-arrays -
}

void nullBuffer(CUmodule *unit, const void *cubin, bool verbose) {
  char notes[64];
  CUjit_option keys[] = {CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {verbose ? notes : nullptr, (void *)sizeof notes};
  cuModuleLoadDataEx(unit, cubin, 2, keys, slots); // expect: cuda-jit-option-arrays -
}

void endMarkCounted(CUmodule *unit, const void *cubin) {
  CUjit_option keys[] = {CU_JIT_LOG_VERBOSE, CU_JIT_NUM_OPTIONS};
  void *slots[] = {(void *)1, nullptr};
  cuModuleLoadDataEx(unit, cubin, 2, keys, slots); // expect: cuda-jit-option-arrays -
}

void fallbackForLink() {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_FALLBACK_STRATEGY};
  void *slots[] = {why, (void *)sizeof why, (void *)CU_PREFER_PTX};
  CUlinkState job;
  cuLinkCreate(3, keys, slots, &job); // expect: cuda-jit-option-arrays -
  cuLinkDestroy(job);
}

void oneByteMore(CUmodule *unit, const char *ptx, std::size_t room) {
  std::vector<char> why(room);
  CUjit_option keys[] = {LOG_KEYS};
  void *slots[] = {why.data(), (void *)(why.size() + 1)};
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-option-arrays -
  show(why.data());
}
