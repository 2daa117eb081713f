#include "runtime-check/plan/Plan.h"

namespace cudalint::runtime {

std::vector<Kernel> Compiled::kernels() const {
  std::vector<Kernel> Kernels;
  std::map<std::string, size_t> IndexOfKey, UsesOfName;
  for (const auto &[Target, Result] : Builds)
    for (Entry &Branch : readEntries(Result.Image)) {
      std::string Key = demangle(Branch.Symbol);
      auto [Known, IsNew] = IndexOfKey.try_emplace(Key, Kernels.size());
      if (IsNew) {
        Kernels.push_back({Key, Signature::parse(Key).Name});
        ++UsesOfName[Kernels.back().Name];
      }
      Kernels[Known->second].Entries[Target] = std::move(Branch);
    }

  for (Kernel &Found : Kernels) {
    if (UsesOfName[Found.Name] > 1)
      Found.Name = Found.Key;
    auto Declared = Prototypes.find(Found.Key);
    Found.Parameters = parametersOf(Found.newest(), Declared == Prototypes.end()
                                                        ? Prototype()
                                                        : Declared->second);
  }
  return Kernels;
}

} // namespace cudalint::runtime
