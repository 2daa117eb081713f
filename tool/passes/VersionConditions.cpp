#include "tool/passes/VersionConditions.h"

#include "analysis/toolkit/ApiTable.h"
#include "analysis/toolkit/VersionMacros.h"

using namespace clang;

namespace cudalint {

/// Beyond any part of a version, and beyond any whole one.
constexpr int LastPart = 99, LastVersion = 99999999;

std::optional<bool> VersionConditions::holds(const Condition &Test,
                                             const Values &Assumed) const {
  std::optional<int64_t> Value = Test.evaluate(
      [&](StringRef Macro) -> std::optional<int> {
        if (Assumed.contains(Macro))
          return Assumed.at(Macro);
        return PP.isMacroDefined(Macro) ? Condition::valueOf(PP, Macro)
                                        : std::nullopt;
      },
      /*Query=*/false);
  return Value ? std::optional(*Value != 0) : std::nullopt;
}

bool VersionConditions::asksMinor(const Condition &Test,
                                  const VersionParts &Pair, int Major) const {
  Values First{{Pair.Major, Major}, {Pair.Minor, 0}},
      Last{{Pair.Major, Major}, {Pair.Minor, LastPart}};
  bool TestsMajor = false;
  auto NamesMajor = [&](const Condition &One) {
    return llvm::is_contained(One.names(), PP.getIdentifierInfo(Pair.Major));
  };
  for (const Group &Open : Groups)
    for (const Condition &Outer : Open.Tested) {
      bool MustHold = &Open != &Groups.back() && !Open.InElse &&
                      &Outer == &Open.Tested.back();
      TestsMajor |= NamesMajor(Outer);
      if (Outer.hasOpenMacros() &&
          (holds(Outer, First) != MustHold || holds(Outer, Last) != MustHold))
        return false;
    }
  return (TestsMajor || NamesMajor(Test)) &&
         holds(Test, First) != holds(Test, Last);
}

void VersionConditions::describeParts(const Condition &Test,
                                      VersionTest &Into) const {
  const ApiTable &Table = ApiTable::get();
  for (const VersionParts &Pair : allVersionParts()) {
    if (llvm::none_of(Into.Thresholds, [&](const Threshold &Limit) {
          return Limit.Macro == Pair.Minor;
        }))
      continue;
    if (asksMinor(Test, Pair, LastPart))
      Into.MinorOfNewer = Pair.Minor;
    // An older major version counts only if the table still has it.
    int Oldest =
        Table.valueOf(Pair.Major, Table.releases().front()).value_or(0);
    if (asksMinor(Test, Pair, 0) &&
        llvm::any_of(Into.Thresholds, [&](const Threshold &Limit) {
          return Limit.Macro == Pair.Major &&
                 Limit.Value > Oldest + (Limit.Operator == tok::less);
        }))
      Into.MinorOfOlder = Pair.Minor;
  }
}

std::optional<VersionTest> VersionConditions::enter(Condition Test,
                                                    SourceLocation Keyword,
                                                    bool WasAsked) {
  VersionTest Found{Keyword, Test.thresholds()};
  describeParts(Test, Found);
  for (const Threshold &Limit : Found.Thresholds)
    if (WasAsked && findVersionNumber(Limit.Macro) && Limit.Value > 1 &&
        !PP.isMacroDefined(Limit.Macro) &&
        holds(Test, {}) != holds(Test, {{Limit.Macro, LastVersion}}))
      Found.Undefined = Limit.Macro;
  Groups.back().Tested.push_back(std::move(Test));
  return Found.Thresholds.empty() ? std::nullopt : std::optional(Found);
}

} // namespace cudalint
