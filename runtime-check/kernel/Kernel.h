// One kernel across all the architectures that it was compiled for.
#pragma once

#include "runtime-check/kernel/Signature.h"
#include "toolkit/Arch.h"

#include <map>

namespace cudalint::runtime {

struct Kernel {
  /// The demangled symbol, which is the same in every build.
  std::string Key;
  /// "scale<float>"; with the parameters' types if it is overloaded.
  std::string Name;
  std::vector<Parameter> Parameters;
  std::map<Arch, Entry> Entries;

  const Entry &newest() const { return Entries.rbegin()->second; }
};

} // namespace cudalint::runtime
