#include "runtime-check/doctor/Machine.h"

#include <algorithm>
#include <array>

namespace cudalint::runtime {

const char *Compiler::kindName() const {
  return std::array{"nvcc", "ptxas", "NVRTC"}[Is];
}

std::string Compiler::describe() const {
  return kindName() + (Fault.empty() ? " " + Release.str() : "") + " (" + Path +
         ")";
}

bool Compiler::isUsedBy(std::string_view User) const {
  return std::ranges::find(UsedBy, User) != UsedBy.end();
}

ArchSet Machine::gpuArchs() const {
  ArchSet Archs;
  for (const Gpu &Device : Gpus)
    Archs.insert(Device.Capability);
  return Archs;
}

const Compiler *Machine::winner(Compiler::Kind Is,
                                std::string_view User) const {
  for (const Compiler &Tool : Compilers)
    if (Tool.Is == Is && Tool.isUsedBy(User) && Tool.Fault.empty())
      return &Tool;
  return nullptr;
}

} // namespace cudalint::runtime
