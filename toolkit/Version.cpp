#include "toolkit/Version.h"

#include "support/Text.h"

namespace cudalint {

std::optional<Version> Version::parse(std::string_view Text) {
  std::vector<int> Parts;
  for (const std::string &Part : split(Text, ".")) {
    std::optional<int> Number = parseNumber(Part);
    if (!Number)
      return std::nullopt;
    Parts.push_back(*Number);
  }
  if (Parts.empty() || Parts.size() > 3)
    return std::nullopt;
  return Version{Parts[0], Parts.size() > 1 ? Parts[1] : 0};
}

std::string Version::str() const {
  return std::to_string(Major) + "." + std::to_string(Minor);
}

} // namespace cudalint
