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
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is told of 3 options, but the values array holds 2; the driver reads past its end [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-3]]:25: note: declared here
  show(why);
}

void allocatedInElements(CUmodule *unit, const char *ptx) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS};
  void **slots = (void **)std::malloc(2);
  slots[0] = why;
  slots[1] = (void *)sizeof why;
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is told of 2 options, but the values array holds 0; the driver reads past its end [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-5]]:27: note: allocated here
  show(why);
}

void nullArrays(CUmodule *unit, const void *cubin) {
  cuModuleLoadDataEx(unit, cubin, 1, nullptr, nullptr); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is told of 1 option, but the keys array is null [cuda-jit-option-arrays]
}

void singleOption(CUmodule *unit, const void *cubin) {
  CUjit_option key = CU_JIT_LOG_VERBOSE;
  void *slot = (void *)1;
  cuModuleLoadDataEx(unit, cubin, 2, &key, &slot); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is told of 2 options, but the keys array holds 1; the driver reads past its end [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-4]]:16: note: declared here
}

void lastKeyLeftOut(CUmodule *unit, const char *ptx) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_MAX_REGISTERS};
  void *slots[] = {why, (void *)sizeof why, (void *)32};
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is told of 2 options, which leaves out 'CU_JIT_MAX_REGISTERS' [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-4]]:36: note: the key is given here
  show(why);
}

void valueWithoutKey(CUmodule *unit, const char *ptx, bool lines) {
  char why[64];
  std::vector<CUjit_option> keys{LOG_KEYS};
  std::vector<void *> slots{why, (void *)sizeof why};
  if (lines)
    slots.push_back((void *)1);
  cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data()); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is given 3 values for 2 keys [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-3]]:21: note: this value is beyond the last key
  show(why);
}

void zeroFilledKey(CUmodule *unit, const char *ptx) {
  char why[64];
  CUjit_option keys[3] = {LOG_KEYS};
  void *slots[3] = {why, (void *)sizeof why};
  cuModuleLoadDataEx(unit, ptx, 3, keys, slots); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is told of 3 options, but the key at index 2 is never set [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-4]]:16: note: declared here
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
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is given 'CU_JIT_GENERATE_LINE_INFO', but its value at index 2 is never set [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-5]]:13: note: the key is given here
  show(why);
}

void sizeWithoutBuffer(CUmodule *unit, const char *ptx) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {why, (void *)sizeof why, (void *)sizeof why};
  cuModuleLoadDataEx(unit, ptx, 3, keys, slots); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is given 'CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES' without 'CU_JIT_INFO_LOG_BUFFER'; the driver needs both [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-4]]:36: note: the key is given here
  show(why);
}

void sizeOfOtherBuffer(CUmodule *unit, const char *ptx) {
  auto why = std::make_unique<char[]>(64);
  char notes[128];
  CUjit_option keys[] = {LOG_KEYS};
  void *slots[] = {why.get(), (void *)sizeof notes};
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is told that 'CU_JIT_ERROR_LOG_BUFFER' holds 128 bytes, but it holds 64; the driver may write past its end [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-6]]:14: note: allocated here
  show(why.get());
}

void onlyReserved(CUmodule *unit, const char *ptx) {
  std::string why;
  why.reserve(64);
  CUjit_option keys[] = {LOG_KEYS};
  void *slots[] = {why.data(), (void *)64};
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is told that 'CU_JIT_ERROR_LOG_BUFFER' holds 64 bytes, but it holds 1; the driver may write past its end [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-6]]:15: note: declared here
  show(why.data());
}

void tooManySymbols(CUmodule *unit, const void *cubin, void *address) {
  const char *names[] = {"table"};
  void *addresses[] = {address};
  CUjit_option keys[] = {CU_JIT_GLOBAL_SYMBOL_NAMES, CU_JIT_GLOBAL_SYMBOL_ADDRESSES,
                         CU_JIT_GLOBAL_SYMBOL_COUNT};
  void *slots[] = {names, addresses, (void *)2};
  cuModuleLoadDataEx(unit, cubin, 3, keys, slots); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is told that 'CU_JIT_GLOBAL_SYMBOL_NAMES' holds 2 entries, but it holds 1; the driver reads past its end [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-7]]:15: note: declared here
}

void logForAnInput(CUlinkState job, char *ptx, std::size_t bytes) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS};
  void *slots[] = {why, (void *)sizeof why};
  cuLinkAddData(job, CU_JIT_INPUT_PTX, ptx, bytes, "a", 2, keys, slots); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuLinkAddData' rejects 'CU_JIT_ERROR_LOG_BUFFER' with CUDA_ERROR_INVALID_VALUE; give it to 'cuLinkCreate' [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-4]]:26: note: the key is given here
  show(why);
}

void threadsAndTarget(CUmodule *unit, const void *cubin) {
  CUjit_option keys[] = {CU_JIT_THREADS_PER_BLOCK, CU_JIT_TARGET};
  void *slots[] = {(void *)128, (void *)CU_TARGET_COMPUTE_80};
  cuModuleLoadDataEx(unit, cubin, 2, keys, slots); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is given 'CU_JIT_THREADS_PER_BLOCK' and 'CU_JIT_TARGET', which cannot be combined [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-4]]:26: note: the key is given here
}

void nullBuffer(CUmodule *unit, const void *cubin, bool verbose) {
  char notes[64];
  CUjit_option keys[] = {CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {verbose ? notes : nullptr, (void *)sizeof notes};
  cuModuleLoadDataEx(unit, cubin, 2, keys, slots); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is given 'CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES', but 'CU_JIT_INFO_LOG_BUFFER' is null; the driver needs both [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-3]]:20: note: the value is given here
}

void endMarkCounted(CUmodule *unit, const void *cubin) {
  CUjit_option keys[] = {CU_JIT_LOG_VERBOSE, CU_JIT_NUM_OPTIONS};
  void *slots[] = {(void *)1, nullptr};
  cuModuleLoadDataEx(unit, cubin, 2, keys, slots); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' rejects 'CU_JIT_NUM_OPTIONS', which is no option; leave it out of the count [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-4]]:46: note: the key is given here
}

void fallbackForLink() {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_FALLBACK_STRATEGY};
  void *slots[] = {why, (void *)sizeof why, (void *)CU_PREFER_PTX};
  CUlinkState job;
  cuLinkCreate(3, keys, slots, &job); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuLinkCreate' rejects 'CU_JIT_FALLBACK_STRATEGY' with CUDA_ERROR_INVALID_VALUE, as a link needs exact matches [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-5]]:36: note: the key is given here
  cuLinkDestroy(job);
}

void oneByteMore(CUmodule *unit, const char *ptx, std::size_t room) {
  std::vector<char> why(room);
  CUjit_option keys[] = {LOG_KEYS};
  void *slots[] = {why.data(), (void *)(why.size() + 1)};
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is told that 'CU_JIT_ERROR_LOG_BUFFER' holds more bytes than it does; the driver may write past its end [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-5]]:21: note: declared here
  show(why.data());
}
