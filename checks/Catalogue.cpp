#include "checks/Catalogue.h"

namespace cudalint {

// Defines NameText for each Name.md.
#include "Embedded.inc"

#define CHECK(Name) extern const Check Name##Check;
#include "checks/Checks.def"
#undef CHECK

std::span<const Check> allChecks() {
  static const std::vector<Check> Checks = [] {
    std::vector<Check> All;
#define CHECK(Name) All.emplace_back(Name##Check).Page = Name##Text;
#include "checks/Checks.def"
#undef CHECK
    return All;
  }();
  return Checks;
}

const std::set<std::string> &allCheckNames() {
  static const auto Names = [] {
    std::set<std::string> All;
    for (const Check &Entry : allChecks())
      All.emplace(Entry.Name);
    return All;
  }();
  return Names;
}

std::set<std::string> defaultCheckNames() {
  std::set<std::string> Names = allCheckNames();
  std::erase_if(Names, isPedantic);
  return Names;
}

const Check *findCheck(std::string_view Name) {
  for (const Check &Entry : allChecks())
    if (Entry.Name == Name)
      return &Entry;
  return nullptr;
}

} // namespace cudalint
