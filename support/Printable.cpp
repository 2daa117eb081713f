#include "support/Printable.h"

#include <algorithm>
#include <bit>

namespace cudalint {

/// The bytes in the UTF-8 character that starts \p Text, or 0 if none does.
static size_t characterLength(std::string_view Text) {
  unsigned char First = Text.front();
  size_t Length = std::countl_one(First);
  if (Length == 0)
    return 1;
  if (Length == 1 || Length > 4 || Length > Text.size())
    return 0;
  char32_t Code = First & 0x7F >> Length;
  for (unsigned char Next : Text.substr(1, Length - 1)) {
    if (Next >> 6 != 0b10)
      return 0;
    Code = Code << 6 | (Next & 0x3F);
  }
  constexpr char32_t LeastOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
  bool IsSurrogate = Code >= 0xD800 && Code <= 0xDFFF;
  return Code < LeastOfLength[Length] || Code > 0x10FFFF || IsSurrogate
             ? 0
             : Length;
}

std::string toUtf8(std::string_view Bytes) {
  std::string Text;
  while (!Bytes.empty()) {
    size_t Length = characterLength(Bytes);
    if (Length) {
      Text += Bytes.substr(0, Length);
    } else {
      unsigned char Byte = Bytes.front();
      Text += static_cast<char>(0xC0 | Byte >> 6);
      Text += static_cast<char>(0x80 | (Byte & 0x3F));
    }
    Bytes.remove_prefix(std::max<size_t>(Length, 1));
  }
  return Text;
}

static std::string escapeControls(std::string_view Text,
                                  std::string_view Kept) {
  constexpr const char *Hex = "0123456789abcdef";
  std::string Safe;
  for (unsigned char Byte : Text) {
    if ((Byte < ' ' || Byte == 0x7F) && Kept.find(Byte) == Kept.npos)
      Safe += {'\\', 'x', Hex[Byte / 16], Hex[Byte % 16]};
    else
      Safe += static_cast<char>(Byte);
  }
  return Safe;
}

std::string toPrintable(std::string_view Bytes) {
  return escapeControls(toUtf8(Bytes), "\t");
}

std::string toPrintableLines(std::string_view Bytes) {
  std::string Text = toUtf8(Bytes);
  std::erase(Text, '\r');
  return escapeControls(Text, "\t\n");
}

} // namespace cudalint
