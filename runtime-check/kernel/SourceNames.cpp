#include "runtime-check/kernel/SourceNames.h"

#include <algorithm>

namespace cudalint::runtime {

static bool isNameCharacter(unsigned char C) {
  return std::isalnum(C) || C == '_' || C > 127;
}

/// The length of the comment, literal, word or character that starts \p Text.
static size_t tokenLength(std::string_view Text) {
  if (Text.starts_with("//"))
    return std::min(Text.find('\n'), Text.size());
  if (Text.starts_with("/*"))
    return std::min(Text.find("*/", 2), Text.size() - 2) + 2;
  size_t Length = 1;
  if (Text[0] == '"' || Text[0] == '\'') {
    while (Length < Text.size() && Text[Length] != Text[0] &&
           Text[Length] != '\n')
      Length += Text[Length] == '\\' ? 2 : 1;
    return std::min(Length + 1, Text.size());
  }
  while (isNameCharacter(Text[0]) && Length < Text.size() &&
         isNameCharacter(Text[Length]))
    ++Length;
  return Length;
}

SourceNames::SourceNames(std::string_view Text) {
  for (int Line = 1; !Text.empty();) {
    std::string_view Word = Text.substr(0, tokenLength(Text));
    Text.remove_prefix(Word.size());
    if (!std::isspace(static_cast<unsigned char>(Word[0])) && Word[0] != '/' &&
        Word[0] != '\\')
      Tokens.push_back({std::string(Word), Line});
    Line += std::ranges::count(Word, '\n');
  }
}

std::vector<std::string> SourceNames::readList(size_t Open) const {
  static const std::set<std::string> Qualifiers{
      "const",        "volatile",   "struct",
      "__restrict__", "__restrict", "__grid_constant__"};
  static const std::set<std::string> TypeWords{"int",  "long",  "short",
                                               "char", "float", "double"};
  std::vector<std::string> Names(1);
  bool HasType = false, InDefault = false;
  int Depth = 0;
  for (size_t At = Open + 1; At < Tokens.size() && Depth >= 0; ++At) {
    const std::string &Word = Tokens[At].Text;
    Depth += (Word == "(" || Word == "<" || Word == "[") -
             (Word == ")" || Word == ">" || Word == "]");
    InDefault |= Word == "=";
    if (Depth == 0 && Word == ",") {
      Names.emplace_back();
      HasType = InDefault = false;
    } else if (Depth == 0 && !InDefault && isNameCharacter(Word[0]) &&
               !Qualifiers.contains(Word)) {
      if (HasType && Tokens[At - 1].Text != ":" && !TypeWords.contains(Word))
        Names.back() = Word;
      HasType = true;
    }
  }
  return Names;
}

std::vector<std::string> SourceNames::parameters(const std::string &Function,
                                                 int Line, size_t Count) const {
  // Attributes and a template head may lie between the line and the name.
  int Nearest = 6;
  std::vector<std::string> Best;
  for (size_t At = 0; At + 1 < Tokens.size(); ++At) {
    int Distance = std::abs(Tokens[At].Line - Line);
    if (Distance >= Nearest || Tokens[At].Text != Function ||
        Tokens[At + 1].Text != "(")
      continue;
    if (std::vector<std::string> Names = readList(At + 1);
        Names.size() == Count) {
      Best = std::move(Names);
      Nearest = Distance;
    }
  }
  return Best;
}

std::set<std::string> SourceNames::kernels() const {
  std::set<std::string> Names;
  bool InHead = false;
  for (size_t At = 0; At + 1 < Tokens.size(); ++At) {
    const std::string &Word = Tokens[At].Text;
    InHead = Word == "__global__" ||
             (InHead && Word != ";" && Word != "{" && Word != "#");
    bool IsAttribute =
        Word.starts_with("__") ||
        std::ranges::none_of(Word, [](char C) { return C >= 'a' && C <= 'z'; });
    if (InHead && !IsAttribute && Tokens[At + 1].Text == "(") {
      Names.insert(Word);
      InHead = false;
    }
  }
  return Names;
}

} // namespace cudalint::runtime
