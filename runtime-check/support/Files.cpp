#include "runtime-check/support/Files.h"

#include "runtime-check/support/Refusal.h"
#include "toolkit/Text.h"

#include <cstring>
#include <fstream>

namespace fs = std::filesystem;

namespace cudalint::runtime {

std::string loadBytes(const fs::path &Path, size_t MaxBytes) {
  auto Cannot = [&](const std::string &Cause) {
    return Refusal("cannot read '" + Path.string() + "': " + Cause);
  };
  std::error_code Error;
  if (!fs::is_regular_file(Path, Error))
    throw Cannot(Error ? Error.message() : "it is not a regular file");
  size_t Size = fs::file_size(Path);
  if (Size > MaxBytes)
    throw Cannot("it is larger than " + std::to_string(MaxBytes / MiB) +
                 " MiB");
  std::string Bytes(Size, '\0');
  if (!std::ifstream(Path, std::ios::binary).read(Bytes.data(), Size))
    throw Cannot(std::strerror(errno));
  return Bytes;
}

bool isUtf16(std::string_view Text) {
  // Without a mark, ASCII in UTF-16 has a zero in every other byte.
  bool Alternates = Text.size() >= 4 && !Text[0] != !Text[1] &&
                    !Text[0] == !Text[2] && !Text[1] == !Text[3];
  return Alternates || Text.starts_with("\xFF\xFE") ||
         Text.starts_with("\xFE\xFF");
}

std::string loadText(const fs::path &Path, size_t MaxBytes) {
  std::string Text = loadBytes(Path, MaxBytes);
  if (isUtf16(Text))
    throw Refusal("cannot read '" + Path.string() +
                  "': it is UTF-16; save it as UTF-8");
  if (Text.starts_with("\xEF\xBB\xBF"))
    Text.erase(0, 3);
  return Text;
}

void saveBytes(const fs::path &Path, std::string_view Bytes) {
  std::ofstream File(Path, std::ios::binary);
  if (!File.write(Bytes.data(), Bytes.size()).flush())
    throw Refusal("cannot write '" + Path.string() +
                  "': " + std::strerror(errno));
}

constexpr std::string_view Base64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string toBase64(std::string_view Bytes) {
  std::string Text;
  unsigned Pending = 0, Bits = 0;
  for (unsigned char Byte : Bytes) {
    Pending = Pending << 8 | Byte;
    for (Bits += 8; Bits >= 6; Bits -= 6)
      Text += Base64Digits[Pending >> (Bits - 6) & 63];
  }
  if (Bits)
    Text += Base64Digits[Pending << (6 - Bits) & 63];
  return Text.append(-Text.size() % 4, '=');
}

std::optional<std::string> fromBase64(std::string_view Text) {
  if (Text.size() % 4)
    return std::nullopt;
  std::string Bytes;
  unsigned Pending = 0, Bits = 0;
  for (char Digit : Text.substr(0, Text.find_last_not_of('=') + 1)) {
    size_t Value = Base64Digits.find(Digit);
    if (Value == std::string_view::npos)
      return std::nullopt;
    Pending = Pending << 6 | Value;
    Bits += 6;
    if (Bits >= 8) {
      Bits -= 8;
      Bytes += static_cast<char>(Pending >> Bits);
    }
  }
  return Bytes;
}

TemporaryFolder::TemporaryFolder() {
  std::string Parent = environment("TMPDIR");
  std::string Name =
      fs::absolute(Parent.empty() ? "/tmp" : Parent) / "cudalint-XXXXXX";
  if (!mkdtemp(Name.data()))
    throw Refusal("cannot create '" + Name + "': " + std::strerror(errno));
  Path = Name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code Ignored;
  fs::remove_all(Path, Ignored);
}

} // namespace cudalint::runtime
