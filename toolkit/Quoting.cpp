#include "toolkit/Quoting.h"

#include "support/Text.h"

#include <utility>

namespace cudalint {
namespace {

using Strings = std::vector<std::string>;
using std::string_view;

constexpr string_view Blanks = " \t\r\n";

bool isOneOf(char Sign, string_view Signs) {
  return Signs.find(Sign) != Signs.npos;
}

enum class Backslash { IsPlain, Escapes };

/// Cuts \p Text at the \p Separators outside double quotes, which it keeps.
Strings cut(string_view Text, string_view Separators, Backslash Reading) {
  Strings Pieces(1);
  bool Quoted = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    Quoted ^= Text[I] == '"';
    if (Reading == Backslash::Escapes && Text[I] == '\\' && I + 1 < Text.size())
      Pieces.back() += Text[++I];
    else if (!Quoted && isOneOf(Text[I], Separators))
      Pieces.emplace_back();
    else
      Pieces.back() += Text[I];
  }
  for (std::string &Piece : Pieces) {
    Piece.erase(Piece.find_last_not_of(Blanks) + 1);
    Piece.erase(0, Piece.find_first_not_of(Blanks));
  }
  std::erase(Pieces, "");
  return Pieces;
}

} // namespace

Strings splitCommandLine(string_view Line) {
  Strings Words;
  bool InWord = false;
  char Quote = 0;
  for (size_t I = 0; I < Line.size(); ++I) {
    char Next = Line[I];
    bool Escapes = Next == '\\' && Quote != '\'' && I + 1 < Line.size() &&
                   (!Quote || isOneOf(Line[I + 1], "$`\"\\\n"));
    if (Escapes && Line[++I] == '\n')
      continue;
    if (!Quote && isOneOf(Next, Blanks)) {
      InWord = false;
      continue;
    }
    if (!std::exchange(InWord, true))
      Words.emplace_back();
    if (Quote ? Next == Quote : isOneOf(Next, "\"'"))
      Quote = Quote ? '\0' : Next;
    else
      Words.back() += Line[I];
  }
  return Words;
}

Strings splitOptionsFile(string_view Text) {
  Strings Words;
  for (const std::string &Piece : cut(Text, Blanks, Backslash::Escapes)) {
    std::string &Word = Words.emplace_back();
    // Only a quote that is still escaped survives.
    for (size_t I = 0; I < Piece.size(); ++I)
      if (Piece[I] == '\\') {
        Word += Piece.substr(I++, 2);
      } else if (Piece[I] != '"') {
        Word += Piece[I];
      }
  }
  return Words;
}

Strings splitNvccVariable(string_view Text) {
  return cut(Text, Blanks, Backslash::IsPlain);
}

Strings splitPathList(string_view List) {
  Strings Paths = cut(List, ",", Backslash::IsPlain);
  for (std::string &Path : Paths)
    std::erase(Path, '"');
  return Paths;
}

// nvcc starts the host compiler through a shell.

Strings splitMacroList(string_view List) {
  std::string Line;
  for (const std::string &Item : cut(List, ",", Backslash::Escapes)) {
    Line += " \"";
    for (char Next : Item)
      Line += Next == '"' ? "\\\"" : std::string(1, Next);
    Line += '"';
  }
  return splitCommandLine(Line);
}

Strings splitHostOptions(string_view List) {
  return splitCommandLine(join(cut(List, ",", Backslash::Escapes), " "));
}

std::string escapeMacro(string_view Macro) {
  std::string Escaped;
  for (char Next : Macro) {
    if (isOneOf(Next, "\\$`"))
      Escaped += "\\\\";
    if (isOneOf(Next, "\\\","))
      Escaped += '\\';
    Escaped += Next;
  }
  return Escaped;
}

} // namespace cudalint
