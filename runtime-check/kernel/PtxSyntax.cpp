#include "runtime-check/kernel/PtxSyntax.h"

#include "support/Text.h"

namespace cudalint::runtime::ptx {
namespace {

bool isWordCharacter(char C) {
  return std::isalnum(static_cast<unsigned char>(C)) || C == '_' || C == '.' ||
         C == '%' || C == '$';
}

/// The compiler writes each byte outside ASCII as a backslash and three octal
/// digits.
std::string unescape(std::string_view Text) {
  std::string Bytes;
  while (!Text.empty()) {
    std::string Digits(Text.substr(1, 3));
    bool IsEscape = Text[0] == '\\' && Digits.size() == 3 &&
                    Digits.find_first_not_of("01234567") == Digits.npos;
    Bytes +=
        IsEscape ? static_cast<char>(std::stoi(Digits, nullptr, 8)) : Text[0];
    Text.remove_prefix(IsEscape ? 4 : 1);
  }
  return Bytes;
}

struct Parser {
  std::string_view Rest;

  Module parseModule() {
    Module Parsed;
    for (auto Word = next(); !Word.empty(); Word = next()) {
      if (Word == ".target") {
        next();
        skipPast("\n");
      } else if (Word == ".file") {
        int Index = parseNumber(next()).value_or(0);
        if (std::string_view Quoted = next(); Quoted.size() > 2)
          Parsed.Files[Index] = unescape(Quoted.substr(1, Quoted.size() - 2));
        skipPast("\n");
      } else if (Word == ".version" || Word == ".address_size") {
        next();
      } else if (Word == ".section") {
        skipPast("}");
      } else if (Declaration Found = parseDeclaration(Word);
                 !Found.Name.empty()) {
        Parsed.Declarations.push_back(std::move(Found));
      }
    }
    return Parsed;
  }

  void skipPast(std::string_view End) {
    size_t At = Rest.find(End);
    Rest.remove_prefix(At == Rest.npos ? Rest.size() : At + End.size());
  }

  /// A word, a string or one other character. Empty at the end.
  std::string_view next() {
    while (!Rest.empty()) {
      if (std::isspace(static_cast<unsigned char>(Rest[0])))
        Rest.remove_prefix(1);
      else if (Rest[0] == '#' || Rest.starts_with("//"))
        skipPast("\n");
      else if (Rest.starts_with("/*"))
        skipPast("*/");
      else
        break;
    }
    size_t Size = 0;
    if (Rest.starts_with('"'))
      Size = Rest.find('"', 1) + 1;
    else
      while (Size < Rest.size() && isWordCharacter(Rest[Size]))
        Size += Rest.substr(Size + 1).starts_with("::") ? 3 : 1;
    std::string_view Word = Rest.substr(0, std::max<size_t>(Size, 1));
    Rest.remove_prefix(Word.size());
    return Word;
  }

  Declaration parseDeclaration(std::string_view Word) {
    Declaration Found;
    int Parentheses = 0;
    bool HasValue = false;
    for (; !Word.empty() && Word != ";"; Word = next()) {
      if (Word == ".pragma") {
        skipPast(";");
        continue;
      }
      if (Word == "{" && !HasValue) {
        parseBody(Found);
        break;
      }
      HasValue |= Word == "=";
      Parentheses += (Word == "(") - (Word == ")");
      if (Found.Name.empty() && Parentheses == 0 && Word[0] != '.' &&
          isWordCharacter(Word[0]) && !std::isdigit(Word[0]))
        Found.Name = Word;
      Found.Head.push_back(Word);
    }
    return Found;
  }

  void parseBody(Declaration &Function) {
    Instruction Current;
    for (int Depth = 1; Depth > 0 && !Rest.empty();) {
      std::string_view Word = next();
      Depth += (Word == "{") - (Word == "}");
      if (Word == ".loc") {
        if (!Function.Line) {
          Function.File = parseNumber(next()).value_or(0);
          Function.Line = parseNumber(next()).value_or(0);
        }
        skipPast("\n");
      } else if (Word == ";" || Depth == 0) {
        Function.Body.push_back(std::move(Current));
        Current = {};
      } else if (Word == ":") {
        Current.Labels.push_back(Current.Opcode);
        Current.Opcode = {};
      } else if (Word == "@") {
        Current.Predicated = true;
        Current.Operands.push_back(next());
        if (Current.Operands.back() == "!")
          Current.Operands.push_back(next());
      } else if (Word.empty() ||
                 (!isWordCharacter(Word[0]) && Word != "-" && Word != "!")) {
        continue;
      } else if (Current.Opcode.empty()) {
        Current.Opcode = Word;
      } else {
        Current.Operands.push_back(Word);
      }
    }
  }
};

} // namespace

Module parse(std::string_view Text) { return Parser{Text}.parseModule(); }

} // namespace cudalint::runtime::ptx
