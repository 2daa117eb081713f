#include "fuzz/Fuzz.h"
#include "runtime-check/plan/Plan.h"
#include "runtime-check/spec/Spec.h"

#include <algorithm>

namespace cudalint::runtime {

constexpr const char *Ptx = R"(
.const .b8 table[8];
.entry _Z1kPfi4Span(.param .u64 a, .param .u32 b, .param .b8 c[16]) {
  ld.const.u32 %r, [table];
})";

/// What the worker relies on when it copies bytes.
static void checkLaunch(const Launch &Run) {
  for (const Buffer &Data : Run.Buffers) {
    require(!Data.Symbol.empty() ||
                Data.Byte + 8 <= Run.Parameters.at(Data.Parameter).size(),
            "a buffer's address fits its parameter");
    require(Data.Expected.empty() || Data.Expected.size() == Data.bytes(),
            "what is expected is as large as its buffer");
    size_t Count = std::min<size_t>(Data.Count, 64);
    require(Data.initialBytes(Count).size() == Count * sizeOf(Data.Type),
            "a buffer is filled");
  }
}

void fuzz(const std::string &Input) {
  static const std::vector<Kernel> Kernels = Compiled{
      {{{75}, {Ptx}}},
      {{"k(float*, int, Span)",
        {{"float*", "int", "Span"}}}}}.kernels();
  auto ReadFile = [](const std::string &Name) { return Name; };
  for (const auto &[Key, Stated] : readSpec(Input, "spec", Kernels, ReadFile))
    for (const Launch &Run : Stated.Launches)
      checkLaunch(Run);
}

} // namespace cudalint::runtime
