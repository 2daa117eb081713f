#include "support/Text.h"

#include <charconv>
#include <cstdlib>

namespace cudalint {

std::vector<std::string> split(std::string_view Text,
                               std::string_view Separators) {
  std::vector<std::string> Pieces;
  size_t Begin = Text.find_first_not_of(Separators);
  while (Begin != std::string_view::npos) {
    size_t End = Text.find_first_of(Separators, Begin);
    Pieces.emplace_back(Text.substr(Begin, End - Begin));
    Begin = Text.find_first_not_of(Separators, End);
  }
  return Pieces;
}

std::string join(const std::vector<std::string> &Pieces,
                 std::string_view Separator) {
  std::string Text;
  for (const std::string &Piece : Pieces) {
    if (&Piece != Pieces.data())
      Text += Separator;
    Text += Piece;
  }
  return Text;
}

std::string joinAsProse(std::vector<std::string> Pieces) {
  if (Pieces.size() < 2)
    return join(Pieces, "");
  std::string Last = std::move(Pieces.back());
  Pieces.pop_back();
  return join(Pieces, ", ") + " and " + Last;
}

std::string counted(size_t Count, std::string_view One,
                    std::string_view Several) {
  return std::to_string(Count) + " " + std::string(Count == 1 ? One : Several);
}

std::optional<int> parseNumber(std::string_view Text) {
  int Number = 0;
  const char *End = Text.data() + Text.size();
  auto [Stop, Error] = std::from_chars(Text.begin(), End, Number);
  if (Error != std::errc() || Stop != End || Text.starts_with('-'))
    return std::nullopt;
  return Number;
}

std::string numberAfter(std::string_view Text, std::string_view Marker) {
  size_t At = Text.find(Marker);
  if (At != std::string_view::npos)
    At = Text.find_first_not_of(" \t", At + Marker.size());
  if (At == std::string_view::npos)
    return "";
  Text.remove_prefix(At);
  return std::string(Text.substr(0, Text.find_first_not_of("0123456789.")));
}

std::string environment(const char *Name) {
  const char *Value = std::getenv(Name);
  return Value ? Value : "";
}

} // namespace cudalint
