// How JSON carries bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cudalint::runtime {

std::string toBase64(std::string_view Bytes);
std::optional<std::string> fromBase64(std::string_view Text);

} // namespace cudalint::runtime
