// A fatbin's entries may be compressed with LZ4 or Zstandard. The system's
// libraries for those are opened at run time, so the doctor starts without
// them.
#pragma once

#include <optional>
#include <string>

namespace cudalint::runtime {

enum class Compression { Lz4, Zstandard };

/// Empty if the library is missing, or \p Size is too large to hold. Refuses
/// bytes that do not unpack to that size.
std::optional<std::string> decompress(Compression Method,
                                      std::string_view Packed, size_t Size);

} // namespace cudalint::runtime
