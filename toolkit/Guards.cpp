#include "toolkit/Guards.h"

#include "support/Text.h"

#include <algorithm>

namespace cudalint {

/// Without those that another implies: sm_100 has sm_100f, which has sm_100a.
static ArchSet widest(const ArchSet &Some) {
  ArchSet Kept = Some;
  std::erase_if(Kept, [&](Arch Target) {
    return (!Target.isPlain() && Some.contains({Target.Number})) ||
           (Target.Kind == Arch::Variant::Specific &&
            Some.contains({Target.Number, Arch::Variant::Family}));
  });
  return Kept;
}

std::optional<Arch> lowerBound(const ArchSet &Some, const ArchSet &All) {
  if (Some.empty() || !Some.begin()->isPlain() ||
      !std::equal(Some.begin(), Some.end(), All.find(*Some.begin()), All.end()))
    return std::nullopt;
  return *Some.begin();
}

/// The oldest target after \p Some, if they are exactly those before it.
static std::optional<Arch> upperBound(const ArchSet &Some, const ArchSet &All) {
  return lowerBound(without(All, Some), All);
}

std::string describeTargets(const ArchSet &Some, const ArchSet &All) {
  if (std::optional<Arch> First = lowerBound(Some, All))
    return First->name() + " or newer";
  if (std::optional<Arch> Next = upperBound(Some, All))
    return "a target before " + Next->name();
  std::vector<std::string> Names = archNames(widest(Some));
  std::string Last = Names.back();
  Names.pop_back();
  return Names.empty() ? Last : join(Names, ", ") + " or " + Last;
}

std::string guardFor(const ArchSet &Some, const ArchSet &All) {
  if (std::optional<Arch> First = lowerBound(Some, All))
    return "__CUDA_ARCH__ >= " + std::to_string(First->macroValue());
  if (std::optional<Arch> Next = upperBound(Some, All))
    return "defined(__CUDA_ARCH__) && __CUDA_ARCH__ < " +
           std::to_string(Next->macroValue());
  std::vector<std::string> Tests;
  for (Arch Target : widest(Some))
    Tests.push_back(Target.Kind == Arch::Variant::Specific
                        ? "defined(__CUDA_ARCH_FEAT_SM" +
                              std::to_string(Target.Number) + "_ALL)"
                        : (Target.isPlain()
                               ? "__CUDA_ARCH__ == "
                               : "__CUDA_ARCH_FAMILY_SPECIFIC__ == ") +
                              std::to_string(Target.macroValue()));
  return join(Tests, " || ");
}

} // namespace cudalint
