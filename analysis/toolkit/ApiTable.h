// What differs between the headers of the toolkit's releases. ApiTable.txt has
// the data, which scripts/update_api_table.py takes from the real headers. A
// name that it does not list is in every release, or in none.
#pragma once

#include "analysis/Conditionals.h"
#include "toolkit/Version.h"

#include <map>

namespace cudalint {

struct ApiEntry {
  /// "cudaDeviceProp::clockRate", "cub::Max", "<cuda_fp4.h>".
  llvm::StringRef Key;
  ReleaseMask In = 0;
  /// For a function whose overloads change: their shapes, as in ApiKeys.h.
  std::vector<std::pair<llvm::StringRef, ReleaseMask>> Shapes;

  /// The key without its scopes.
  llvm::StringRef name() const { return Key.substr(Key.rfind(':') + 1); }

  /// The version macro that code which uses this is likely to have.
  llvm::StringRef versionMacro() const;

  /// The releases in which some use of it may fail.
  ReleaseMask mayFailIn() const {
    ReleaseMask Lacking = ~In;
    for (const auto &[Shape, Releases] : Shapes)
      Lacking |= ~Releases;
    return Lacking;
  }
};

class ApiTable {
public:
  static const ApiTable &get();

  /// The newest release that is not after \p Release, or else the oldest.
  ReleaseMask nearest(Version Release) const;
  /// The releases that a project supports. By default, they begin at the one
  /// that is installed.
  ReleaseMask supported(std::optional<Version> Min, std::optional<Version> Max,
                        Version Installed) const;
  /// Oldest first.
  std::vector<Version> releases(ReleaseMask Mask = ~ReleaseMask()) const;
  /// "CUDA 12.0 to 12.2 and 13.0".
  std::string describe(ReleaseMask Mask) const;

  template <class Predicate> ReleaseMask where(Predicate Holds) const {
    ReleaseMask Mask = 0;
    for (size_t I = 0; I < Releases.size(); ++I)
      if (Holds(Releases[I]))
        Mask |= ReleaseMask(1) << I;
    return Mask;
  }

  /// Null unless it differs between releases.
  const ApiEntry *find(llvm::StringRef Key) const;
  /// The entries whose key ends in the identifier \p Name.
  llvm::ArrayRef<const ApiEntry *> named(llvm::StringRef Name) const;

  /// The macros that tell the toolkit's version, or that of a part of it.
  auto versionMacros() const { return Values.keys(); }
  /// Empty if \p Release has no such macro.
  std::optional<int> valueOf(llvm::StringRef Macro, Version Release) const;

private:
  explicit ApiTable(llvm::StringRef Text);

  std::vector<Version> Releases;
  llvm::StringMap<ApiEntry> Entries;
  llvm::StringMap<llvm::SmallVector<const ApiEntry *, 1>> ByName;
  llvm::StringMap<std::map<Version, int>> Values;
};

} // namespace cudalint
