// The layouts of the user's types that may pass between host and device, and in
// the host's pass, which of them do.
#pragma once

#include "analysis/Site.h"

#include <cstdint>
#include <map>
#include <optional>

namespace cudalint {

class Pass;

struct MemberLayout {
  std::string Name, Type;
  /// In bits.
  uint64_t Offset = 0, Size = 0;
  Site At;
};

struct Layout {
  Site At;
  /// In bytes.
  uint64_t Size = 0, Alignment = 0;
  std::vector<MemberLayout> Members;
  /// How the host hands it to the device, if it does.
  std::optional<Note> Crossing;
};

/// By the names of the types that kernels' parameters and device variables
/// hold.
struct Layouts : std::map<std::string, Layout> {
  explicit Layouts(Pass &P);
};

} // namespace cudalint
