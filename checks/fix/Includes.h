// Where a file can take a further #include of a standard header.
#pragma once

#include "checks/fix/Outline.h"

#include <optional>

namespace cudalint {

class IncludePlaces {
public:
  explicit IncludePlaces(const Outline &File);

  /// Whether each build that compiles the code at \p Use has included \p Header
  /// by then. <cstdio> serves as well as <stdio.h>.
  bool has(llvm::StringRef Header, unsigned Use) const;

  /// The offset for an #include that serves the code at \p Use: at file scope,
  /// in each build that has that code, and below what configures the library.
  std::optional<unsigned> placeFor(unsigned Use) const;

private:
  struct Place {
    unsigned Offset;
    const Branch *In;
  };

  llvm::StringMap<std::vector<Place>> Included;
  /// All three ascend. The places that are at file scope, the ends of the lines
  /// that a new #include should follow, and of those that it must.
  std::vector<Place> Free;
  std::vector<unsigned> ShouldFollow, MustFollow;
};

} // namespace cudalint
