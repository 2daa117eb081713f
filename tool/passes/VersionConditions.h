// Describes each condition on a version, in the light of those around it.
#pragma once

#include "tool/passes/Condition.h"

#include <map>

namespace cudalint {

struct VersionParts;

class VersionConditions {
public:
  explicit VersionConditions(clang::Preprocessor &PP) : PP(PP) {}

  void open() { Groups.emplace_back(); }
  void enterElse() { Groups.back().InElse = true; }
  void close() { Groups.pop_back(); }

  /// Takes the next condition of the innermost conditional, with its version
  /// macros open. \p WasAsked is false in text that the preprocessor skips.
  std::optional<VersionTest>
  enter(Condition Test, clang::SourceLocation Keyword, bool WasAsked);

private:
  struct Group {
    std::vector<Condition> Tested;
    bool InElse = false;
  };

  using Values = std::map<llvm::StringRef, int>;
  /// With \p Assumed in place of the real values. Empty if that is unknown.
  std::optional<bool> holds(const Condition &Test, const Values &Assumed) const;
  /// Whether the minor version decides \p Test under this major version.
  bool asksMinor(const Condition &Test, const VersionParts &Pair,
                 int Major) const;
  void describeParts(const Condition &Test, VersionTest &Into) const;

  clang::Preprocessor &PP;
  std::vector<Group> Groups;
};

} // namespace cudalint
