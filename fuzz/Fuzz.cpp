#include "fuzz/Fuzz.h"

#include "support/Refusal.h"

#include <cstdlib>
#include <iostream>

void cudalint::runtime::require(bool Holds, const char *Property) {
  if (Holds)
    return;
  std::cerr << "does not hold: " << Property << '\n';
  std::abort();
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) try {
  cudalint::runtime::fuzz({Data, Size});
  return 0;
} catch (const cudalint::Refusal &) {
  return 0;
}
