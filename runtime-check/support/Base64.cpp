#include "runtime-check/support/Base64.h"

namespace cudalint::runtime {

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

} // namespace cudalint::runtime
