// Text from a file or a tool, made safe for a report or a terminal.
#pragma once

#include <string>
#include <string_view>

namespace cudalint {

/// Valid UTF-8: bytes that are not are read as Latin-1.
std::string toUtf8(std::string_view Bytes);

/// As toUtf8, with control characters other than tabs shown as escapes, so that
/// the text stays on its line and cannot steer a terminal.
std::string toPrintable(std::string_view Bytes);

/// As toPrintable, but line feeds stay and carriage returns go.
std::string toPrintableLines(std::string_view Bytes);

} // namespace cudalint
