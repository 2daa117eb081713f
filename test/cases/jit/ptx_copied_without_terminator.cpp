// Ways to read or copy PTX that leave out the NUL.
#include <cuda.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

extern CUmodule unit;
extern unsigned count;
extern CUjit_option *keys;
extern void **slots;

static std::vector<char> readAll(const std::string &path) {
  std::ifstream in(path, std::ios::binary | std::ios::ate);
  if (!in)
    return {};
  const std::streamsize size = in.tellg();
  in.seekg(0);
  std::vector<char> bytes(size);
  in.read(bytes.data(), bytes.size());
  return bytes;
}

void throughHelper(const std::string &folder) {
  const std::vector<char> ptx = readAll(folder + "/kernels.ptx");
  cuModuleLoadDataEx(&unit, ptx.data(), count, keys, slots); // expect: cuda-jit-unterminated-ptx -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX given to 'cuModuleLoadDataEx' has no NUL at its end, so the driver reads on into whatever follows it; append one [cuda-jit-unterminated-ptx]
  // CHECK-MESSAGES: [[@LINE-8]]:6: note: the text gets its last byte here
}

void toLink(CUlinkState job, const char *path) {
  std::vector<char> text = readAll(path);
  cuLinkAddData(job, CU_JIT_INPUT_PTX, text.data(), text.size(), path, 0, nullptr, nullptr); // expect: cuda-jit-unterminated-ptx -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX given to 'cuLinkAddData' has no NUL at its end, so the driver reads on into whatever follows it; append one [cuda-jit-unterminated-ptx]
  // CHECK-MESSAGES: [[@LINE-15]]:6: note: the text gets its last byte here
}

void roomButNoNul() {
  FILE *file = std::fopen("kernels.ptx", "rb");
  std::fseek(file, 0, SEEK_END);
  long size = std::ftell(file);
  std::rewind(file);
  char *ptx = (char *)std::malloc(size + 1);
  std::fread(ptx, size, 1, file);
  cuModuleLoadDataEx(&unit, ptx, count, keys, slots); // expect: cuda-jit-unterminated-ptx -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX given to 'cuModuleLoadDataEx' has no NUL at its end, so the driver reads on into whatever follows it; append one [cuda-jit-unterminated-ptx]
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: the text gets its last byte here
}

void clearedButFull() {
  std::ifstream in("kernels.ptx");
  in.seekg(0, std::ios::end);
  auto size = in.tellg();
  in.seekg(0);
  auto ptx = std::make_unique<char[]>(size);
  in.read(ptx.get(), size);
  cuModuleLoadDataEx(&unit, ptx.get(), count, keys, slots); // expect: cuda-jit-unterminated-ptx -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX given to 'cuModuleLoadDataEx' has no NUL at its end, so the driver reads on into whatever follows it; append one [cuda-jit-unterminated-ptx]
  // CHECK-MESSAGES: [[@LINE-3]]:6: note: the text gets its last byte here
}

void mapped() {
  int file = open("kernels.ptx", O_RDONLY);
  struct stat facts;
  fstat(file, &facts);
  void *ptx = mmap(nullptr, facts.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  cuModuleLoadDataEx(&unit, ptx, count, keys, slots); // expect: cuda-jit-unterminated-ptx -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX given to 'cuModuleLoadDataEx' has no NUL at its end, so the driver reads on into whatever follows it; append one [cuda-jit-unterminated-ptx]
  // CHECK-MESSAGES: [[@LINE-3]]:15: note: the text gets its last byte here
}

static const char kIdle[] = ".version 7.0\n.target sm_80\n.entry idle() { ret; }\n";

void byIterators() {
  const std::string text = kIdle;
  std::vector<char> ptx(text.begin(), text.end());
  cuModuleLoadDataEx(&unit, ptx.data(), count, keys, slots); // expect: cuda-jit-unterminated-ptx -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX given to 'cuModuleLoadDataEx' has no NUL at its end, so the driver reads on into whatever follows it; append one [cuda-jit-unterminated-ptx]
  // CHECK-MESSAGES: [[@LINE-3]]:21: note: the text gets its last byte here
}

void byLength() {
  const std::size_t size = std::strlen(kIdle);
  char *ptx = new char[size];
  std::memcpy(ptx, kIdle, size);
  cuModuleLoadDataEx(&unit, ptx, count, keys, slots); // expect: cuda-jit-unterminated-ptx -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX given to 'cuModuleLoadDataEx' has no NUL at its end, so the driver reads on into whatever follows it; append one [cuda-jit-unterminated-ptx]
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: the text gets its last byte here
}

static const unsigned char kDump[] = {0x2e, 0x76, 0x65, 0x72, 0x73, 0x69, 0x6f,
                                      0x6e, 0x20, 0x37, 0x2e, 0x30, 0x0a};

void dumped() {
  cuModuleLoadDataEx(&unit, kDump, count, keys, slots); // expect: cuda-jit-unterminated-ptx -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX given to 'cuModuleLoadDataEx' has no NUL at its end, so the driver reads on into whatever follows it; append one [cuda-jit-unterminated-ptx]
  // CHECK-MESSAGES: [[@LINE-5]]:73: note: the text gets its last byte here
}

void byPath(const std::filesystem::path &folder) {
  const std::filesystem::path path = folder / "kernels.ptx";
  std::vector<char> ptx(std::filesystem::file_size(path));
  std::ifstream(path).read(ptx.data(), ptx.size());
  cuModuleLoadDataEx(&unit, ptx.data(), count, keys, slots); // expect: cuda-jit-unterminated-ptx -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX given to 'cuModuleLoadDataEx' has no NUL at its end, so the driver reads on into whatever follows it; append one [cuda-jit-unterminated-ptx]
  // CHECK-MESSAGES: [[@LINE-3]]:23: note: the text gets its last byte here
}

void byInserter() {
  std::ifstream in("kernels.ptx");
  std::vector<char> ptx;
  std::copy(std::istreambuf_iterator<char>(in), {}, std::back_inserter(ptx));
  cuModuleLoadDataEx(&unit, ptx.data(), count, keys, slots); // expect: cuda-jit-unterminated-ptx -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX given to 'cuModuleLoadDataEx' has no NUL at its end, so the driver reads on into whatever follows it; append one [cuda-jit-unterminated-ptx]
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: the text gets its last byte here
}

void byView() {
  const std::string_view text = kIdle;
  std::vector<char> ptx(text.begin(), text.end());
  cuModuleLoadDataEx(&unit, ptx.data(), count, keys, slots); // expect: cuda-jit-unterminated-ptx -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX given to 'cuModuleLoadDataEx' has no NUL at its end, so the driver reads on into whatever follows it; append one [cuda-jit-unterminated-ptx]
  // CHECK-MESSAGES: [[@LINE-3]]:21: note: the text gets its last byte here
}

void allButLastByte() {
  std::vector<char> ptx(kIdle, kIdle + sizeof kIdle - 1);
  cuModuleLoadDataEx(&unit, ptx.data(), count, keys, slots); // expect: cuda-jit-unterminated-ptx -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX given to 'cuModuleLoadDataEx' has no NUL at its end, so the driver reads on into whatever follows it; append one [cuda-jit-unterminated-ptx]
  // CHECK-MESSAGES: [[@LINE-3]]:21: note: the text gets its last byte here
}
