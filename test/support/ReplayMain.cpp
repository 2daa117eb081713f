// Stands in for libFuzzer, so that any build can run a fuzzer on given files.
#include <fstream>
#include <iostream>
#include <iterator>
#include <span>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size);

int main(int Count, char **Arguments) {
  for (const char *Path : std::span(Arguments, Count).subspan(1)) {
    std::ifstream File(Path, std::ios::binary);
    if (!File) {
      std::cerr << "cannot read " << Path << '\n';
      return 1;
    }
    std::string Input(std::istreambuf_iterator<char>(File), {});
    LLVMFuzzerTestOneInput(Input.data(), Input.size());
  }
}
