// The ways by which host code gets somewhere with no test of the GPU.
#pragma once

#include <set>
#include <string>

namespace cudalint {

struct UntestedWays {
  /// One begins where no other file can lead: in main(), or a static function.
  bool IsCertain = false;
  /// The functions in which the others begin, with their scopes. Only other
  /// files call them.
  std::set<std::string> Entries;

  bool empty() const { return !IsCertain && Entries.empty(); }

  /// For Finding::UnlessCallersTest.
  std::set<std::string> leftToOthers() const {
    return IsCertain ? std::set<std::string>() : Entries;
  }

  void add(const UntestedWays &More) {
    IsCertain |= More.IsCertain;
    Entries.insert(More.Entries.begin(), More.Entries.end());
  }
};

} // namespace cudalint
