// Text from a file or a tool, made safe for a terminal.
#pragma once

#include <string>
#include <string_view>

namespace cudalint::runtime {

/// With control characters escaped, but for line breaks and tabs.
std::string printable(std::string_view Text);

} // namespace cudalint::runtime
