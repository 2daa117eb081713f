// Reading and writing files, in whichever encoding people save them. What fails
// is a Refusal that names the file and the cause.
#pragma once

#include "support/Refusal.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cudalint {

constexpr size_t MiB = size_t(1) << 20;
constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";

/// Refuses a folder, what is not there, and a pipe or a device, whose reading
/// could block or never end.
void requireRegularFile(const std::filesystem::path &Path);

/// The bytes of a regular file of at most \p MaxBytes.
std::string loadBytes(const std::filesystem::path &Path,
                      size_t MaxBytes = SIZE_MAX);

/// As loadBytes, but empty where that refuses.
std::optional<std::string> readFile(const std::filesystem::path &Path);

bool isUtf16(std::string_view Bytes);

/// \p Bytes without a byte order mark. Refuses UTF-16, calling it \p Name.
std::string toText(std::string Bytes, const std::string &Name);

/// toText of loadBytes.
std::string loadText(const std::filesystem::path &Path,
                     size_t MaxBytes = SIZE_MAX);

void saveBytes(const std::filesystem::path &Path, std::string_view Bytes);

/// Replaces or creates a file in one step, through any link. An existing one
/// keeps its owner and permissions, and is refused if it is read-only.
void saveAtomically(const std::filesystem::path &Path, std::string_view Bytes);

/// A private folder that goes away with the object.
class TemporaryFolder {
public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  const std::filesystem::path &path() const { return Path; }
  std::filesystem::path operator/(const std::filesystem::path &Name) const {
    return Path / Name;
  }

private:
  std::filesystem::path Path;
};

} // namespace cudalint
