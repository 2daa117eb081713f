#include "analysis/Targets.h"

#include <limits>
#include <stdexcept>

namespace cudalint {

TargetSpace::TargetSpace(const ArchSet &Archs) : Targets{std::nullopt} {
  Targets.insert(Targets.end(), Archs.begin(), Archs.end());
  if (Targets.size() > std::numeric_limits<TargetMask>::digits)
    throw std::length_error("more than 63 architectures");
}

TargetMask TargetSpace::bit(PassTarget Target) const {
  return where([&](PassTarget Other) { return Other == Target; });
}

TargetMask TargetSpace::mask(const ArchSet &Some) const {
  return where(
      [&](PassTarget Other) { return Other && Some.contains(*Other); });
}

ArchSet TargetSpace::archs(TargetMask Mask) const {
  ArchSet Archs;
  for (size_t I = 1; I < Targets.size(); ++I)
    if (Mask >> I & 1)
      Archs.insert(*Targets[I]);
  return Archs;
}

std::vector<std::pair<std::string, int>> archMacros(PassTarget Target) {
  if (!Target)
    return {};
  int Value = Target->macroValue();
  std::vector<std::pair<std::string, int>> Macros{
      {"__CUDA_ARCH__", Value}, {"CUDA_DOUBLE_MATH_FUNCTIONS", 1}};
  if (!Target->isPlain())
    Macros.emplace_back("__CUDA_ARCH_FAMILY_SPECIFIC__", Value);
  if (Target->Kind == Arch::Variant::Specific) {
    Macros.emplace_back("__CUDA_ARCH_SPECIFIC__", Value);
    Macros.emplace_back(
        "__CUDA_ARCH_FEAT_SM" + std::to_string(Target->Number) + "_ALL", 1);
  }
  return Macros;
}

bool isArchMacro(llvm::StringRef Name) {
  if (!Name.consume_front("__CUDA_ARCH_"))
    return Name == "CUDA_DOUBLE_MATH_FUNCTIONS";
  return Name == "_" || Name == "SPECIFIC__" || Name == "FAMILY_SPECIFIC__" ||
         (Name.starts_with("FEAT_SM") && Name.ends_with("_ALL"));
}

std::optional<int> archMacroValue(llvm::StringRef Name, PassTarget Target) {
  if (Target && Name == "__CUDA_ARCH__")
    return Target->macroValue(); // By far the commonest question.
  for (const auto &[Defined, Value] : archMacros(Target))
    if (Defined == Name)
      return Value;
  return std::nullopt;
}

} // namespace cudalint
