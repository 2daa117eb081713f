#include "toolkit/Arch.h"

#include "support/Text.h"

namespace cudalint {

std::optional<Arch> Arch::parse(std::string_view Text) {
  for (std::string_view Prefix : {"sm_", "compute_", "lto_"})
    if (Text.starts_with(Prefix))
      Text.remove_prefix(Prefix.size());
  for (std::string_view Suffix : {"+PTX", "-real", "-virtual"})
    if (Text.ends_with(Suffix))
      Text.remove_suffix(Suffix.size());

  Arch Result;
  if (Text.ends_with('a') || Text.ends_with('f')) {
    Result.Kind = static_cast<Variant>(Text.back());
    Text.remove_suffix(1);
  }
  std::string Digits(Text);
  if (Digits.size() > 2 && Digits[Digits.size() - 2] == '.')
    Digits.erase(Digits.size() - 2, 1);
  std::optional<int> Number = parseNumber(Digits);
  if (!Number || *Number < 10 || *Number > 999)
    return std::nullopt;
  Result.Number = *Number;
  return Result;
}

std::string Arch::id() const {
  std::string Id = std::to_string(Number);
  if (!isPlain())
    Id += static_cast<char>(Kind);
  return Id;
}

ArchSet unite(ArchSet First, const ArchSet &Second) {
  First.insert(Second.begin(), Second.end());
  return First;
}

ArchSet common(ArchSet First, const ArchSet &Second) {
  std::erase_if(First, [&](Arch Target) { return !Second.contains(Target); });
  return First;
}

ArchSet without(ArchSet First, const ArchSet &Second) {
  std::erase_if(First, [&](Arch Target) { return Second.contains(Target); });
  return First;
}

std::vector<std::string> archNames(const ArchSet &Archs) {
  std::vector<std::string> Names;
  for (const Arch &Target : Archs)
    Names.push_back(Target.name());
  return Names;
}

std::string describeArchs(const ArchSet &Archs) {
  return joinAsProse(archNames(Archs));
}

} // namespace cudalint
