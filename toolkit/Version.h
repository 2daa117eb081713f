// Two-part version numbers, as CUDA releases and the PTX ISA use them.
#pragma once

#include "support/Encoding.h"

#include <compare>

namespace cudalint {

struct Version {
  int Major = 0;
  int Minor = 0;

  /// Reads "12", "12.4" or "12.4.131"; the third part is dropped.
  static std::optional<Version> parse(std::string_view Text);
  /// From the form of CUDA_VERSION and cuDriverGetVersion: 12040 is 12.4.
  static Version fromCudaNumber(int Number) {
    return {Number / 1000, Number % 1000 / 10};
  }

  int cudaNumber() const { return Major * 1000 + Minor * 10; }
  std::string str() const;
  auto operator<=>(const Version &) const = default;
};
CUDALINT_FIELDS(Version, Major, Minor)

} // namespace cudalint
