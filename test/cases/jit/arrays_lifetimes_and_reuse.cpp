// Memory that a link outlives, and sizes that the driver has overwritten.
#include <cuda.h>
#include <cstdlib>
#include <string>
#include <vector>

void show(const char *log);

#define LOG_KEYS CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES

CUlinkState returned(char *why, std::size_t room) {
  std::vector<CUjit_option> keys{LOG_KEYS};
  std::vector<void *> slots{why, (void *)room};
  CUlinkState job;
  cuLinkCreate(keys.size(), keys.data(), slots.data(), &job); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuLinkCreate' keeps a pointer to the values array, which is gone while the link lives on; later link steps write to it [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE+2]]:1: note: its lifetime ends here
  return job;
}

struct Linker {
  CUlinkState job;
  void *slots[2];

  void begin() {
    char why[64];
    CUjit_option keys[] = {LOG_KEYS};
    slots[0] = why;
    slots[1] = (void *)sizeof why;
    cuLinkCreate(2, keys, slots, &job); // expect: cuda-jit-option-arrays -
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: 'cuLinkCreate' keeps a pointer to the buffer of 'CU_JIT_ERROR_LOG_BUFFER', which is gone while the link lives on; later link steps write to it [cuda-jit-option-arrays]
    // CHECK-MESSAGES: [[@LINE+1]]:3: note: its lifetime ends here
  }
};

void freedEarly(const char *path) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS};
  void **slots = new void *[2]{why, (void *)sizeof why};
  CUlinkState job;
  cuLinkCreate(2, keys, slots, &job); // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuLinkCreate' keeps a pointer to the values array, which is gone by the time that 'cuLinkAddFile' writes to it [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE+1]]:3: note: its lifetime ends here
  delete[] slots;
  cuLinkAddFile(job, CU_JIT_INPUT_PTX, path, 0, nullptr, nullptr);
  show(why);
  cuLinkDestroy(job);
}

void reusedInLoop(CUmodule *units, const std::vector<std::string> &texts) {
  char why[64];
  CUjit_option keys[] = {LOG_KEYS};
  void *slots[] = {why, (void *)sizeof why};
  for (const std::string &ptx : texts)
    if (cuModuleLoadDataEx(units++, ptx.c_str(), 2, keys, slots)) // expect: cuda-jit-option-arrays -
    // CHECK-MESSAGES: [[@LINE-1]]:9: error: 'cuModuleLoadDataEx' is given a 'CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES' that an earlier call has overwritten with the length of its log; set it again before each call [cuda-jit-option-arrays]
    // CHECK-MESSAGES: [[@LINE-2]]:9: note: overwritten here
      show(why);
}

static char sharedLog[64];
static CUjit_option sharedKeys[] = {LOG_KEYS};
static void *sharedSlots[] = {sharedLog, (void *)sizeof sharedLog};

void global(CUmodule *unit, const char *ptx) {
  if (cuModuleLoadDataEx(unit, ptx, 2, sharedKeys, sharedSlots)) // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:7: error: 'cuModuleLoadDataEx' overwrites 'CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES' with the length of its log, and 'sharedSlots' is static, so the next call gets that length as the size; set it before each call [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-5]]:42: note: the size is set only once, here
    show(sharedLog);
}

static void askForLog(void **slots) {
  char why[64];
  slots[0] = why;
  slots[1] = (void *)sizeof why;
}

void bufferOfHelper(CUmodule *unit, const char *ptx) {
  CUjit_option keys[] = {LOG_KEYS};
  void *slots[2];
  askForLog(slots);
  if (cuModuleLoadDataEx(unit, ptx, 2, keys, slots)) // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:7: error: 'cuModuleLoadDataEx' is given the buffer of 'CU_JIT_ERROR_LOG_BUFFER' after its lifetime has ended [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-8]]:1: note: its lifetime ends here
    show((char *)slots[0]);
}
