// Files whose size is bounded, and whose errors name the file and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cudalint::runtime {

constexpr size_t MiB = size_t(1) << 20;

/// Refuses a folder, a pipe, a device and what is not there.
void requireRegularFile(const std::filesystem::path &Path);

/// Refuses anything but a regular file of at most \p MaxBytes.
std::string loadBytes(const std::filesystem::path &Path, size_t MaxBytes);

bool isUtf16(std::string_view Text);

/// As loadBytes, without a byte order mark. UTF-16 is refused by name.
std::string loadText(const std::filesystem::path &Path, size_t MaxBytes);

void saveBytes(const std::filesystem::path &Path, std::string_view Bytes);

/// A private folder that goes away with the object.
class TemporaryFolder {
public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  std::filesystem::path operator/(const std::filesystem::path &Name) const {
    return Path / Name;
  }

private:
  std::filesystem::path Path;
};

} // namespace cudalint::runtime
