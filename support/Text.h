// String helpers for the parts that must build without LLVM.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cudalint {

inline bool contains(std::string_view Text, std::string_view Part) {
  return Text.find(Part) != Text.npos;
}

/// Splits at any of \p Separators, and drops empty pieces.
std::vector<std::string> split(std::string_view Text,
                               std::string_view Separators);

std::string join(const std::vector<std::string> &Pieces,
                 std::string_view Separator);

/// "a", "a and b", "a, b and c".
std::string joinAsProse(std::vector<std::string> Pieces);

/// "1 file", "2 files".
std::string counted(size_t Count, std::string_view One,
                    std::string_view Several);

/// A whole, non-negative decimal number.
std::optional<int> parseNumber(std::string_view Text);

/// The digits and dots that follow the first \p Marker in \p Text, after any
/// blanks.
std::string numberAfter(std::string_view Text, std::string_view Marker);

/// An environment variable's value, or "" if it is not set.
std::string environment(const char *Name);

} // namespace cudalint
