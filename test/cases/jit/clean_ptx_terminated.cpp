// PTX that has its NUL, and images that need none.
#include <cuda.h>
#include <nvrtc.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

extern CUmodule unit;
extern unsigned count;
extern CUjit_option *keys;
extern void **slots;
void terminate(std::vector<char> &text);

static std::vector<char> readAll(const char *path) {
  std::ifstream in(path);
  return {std::istreambuf_iterator<char>(in), std::istreambuf_iterator<char>()};
}

static long sizeOf(FILE *file) {
  std::fseek(file, 0, SEEK_END);
  long size = std::ftell(file);
  std::rewind(file);
  return size;
}

#define LOAD(image) cuModuleLoadDataEx(&unit, image, count, keys, slots)

void mendedAfterwards(int how) {
  std::vector<char> ptx = readAll("a.ptx");
  if (how == 0)
    ptx.push_back('\0');
  else if (how == 1)
    ptx.resize(ptx.size() + 1);
  else
    terminate(ptx);
  LOAD(ptx.data());
}

void mendedIfNeeded() {
  std::vector<char> ptx = readAll("a.ptx");
  if (ptx.empty() || ptx.back() != 0)
    ptx.emplace_back(0);
  LOAD(ptx.data());
}

void inString() {
  std::vector<char> bytes = readAll("a.ptx");
  LOAD(std::string(bytes.begin(), bytes.end()).c_str());
  FILE *file = std::fopen("a.ptx", "r");
  std::string ptx(sizeOf(file), '\0');
  std::fread(&ptx[0], 1, ptx.size(), file);
  LOAD(ptx.data());
}

void inLargerBuffers() {
  FILE *file = std::fopen("a.ptx", "r");
  long size = sizeOf(file);
  std::vector<char> padded(size + 1);
  std::fread(padded.data(), 1, padded.size(), file);
  LOAD(padded.data());
  char *after = (char *)std::malloc(size + 1);
  after[std::fread(after, 1, size, file)] = 0;
  LOAD(after);
  char *before = new char[size + 1];
  before[size] = 0;
  std::fread(before, 1, size, file);
  LOAD(before);
  char *cleared = (char *)std::calloc(size + 1, 1);
  std::fread(cleared, 1, size, file);
  LOAD(cleared);
  char fixed[4096] = {};
  std::fread(fixed, 1, sizeof fixed, file);
  LOAD(fixed);
}

void fromNvrtc(nvrtcProgram program) {
  std::size_t size;
  nvrtcGetPTXSize(program, &size);
  std::string text(size, '\0');
  nvrtcGetPTX(program, text.data());
  std::vector<char> ptx(text.begin(), text.end());
  LOAD(ptx.data());
}

void copiedWithNul() {
  std::string text = ".version 7.0\n.target sm_80\n";
  char *copy = new char[text.size() + 1];
  std::memcpy(copy, text.c_str(), text.size() + 1);
  LOAD(copy);
  text += '\0';
  std::vector<char> ptx(text.begin(), text.end());
  LOAD(ptx.data());
}

void sizeLeavesOutNul(CUlinkState job, std::string text) {
  cuLinkAddData(job, CU_JIT_INPUT_PTX, text.data(), text.size(), "a", 0, nullptr, nullptr);
}

void notKnownToBePtx(const char *path) {
  LOAD(readAll(path).data());
  LOAD(readAll("a.cubin").data());
}

void dumpedWithNul() {
  static const char dump[] = {0x2e, 0x76, 0x65, 0x72, 0x73, 0x69, 0x6f,
                              0x6e, 0x20, 0x37, 0x2e, 0x30, 0x0a, 0x00};
  LOAD(dump);
}

void clearedByLoop() {
  FILE *file = std::fopen("a.ptx", "r");
  long size = sizeOf(file);
  char *ptx = new char[size + 1];
  for (long i = 0; i <= size; ++i)
    ptx[i] = 0;
  std::fread(ptx, 1, size, file);
  LOAD(ptx);
}
