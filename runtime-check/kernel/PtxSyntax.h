// Splits PTX into declarations and instructions. It reads any text without
// complaint, since ptxas and the driver are the judges of what is valid.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cudalint::runtime::ptx {

using Words = std::vector<std::string_view>;

struct Instruction {
  /// The labels that stand before it.
  Words Labels;
  bool Predicated = false;
  /// With its modifiers: "ld.global.f32".
  std::string_view Opcode;
  /// Without punctuation, but for signs. A predicate comes first.
  Words Operands;

  /// Whether the opcode is \p Name, with any modifiers.
  bool is(std::string_view Name) const {
    return Opcode.starts_with(Name) &&
           (Opcode.size() == Name.size() || Opcode[Name.size()] == '.');
  }
  /// \p Modifier has its dot: ".global".
  bool has(std::string_view Modifier) const {
    return Opcode.find(Modifier) != Opcode.npos;
  }
};

/// A kernel, function or variable.
struct Declaration {
  std::string_view Name;
  /// All that precedes the body, punctuation and initial values included.
  Words Head;
  std::vector<Instruction> Body;
  /// From the body's first `.loc`.
  int File = 0, Line = 0;

  bool has(std::string_view Word) const {
    return std::ranges::count(Head, Word);
  }
};

/// Refers to the text that it was parsed from.
struct Module {
  std::map<int, std::string> Files;
  std::vector<Declaration> Declarations;
};

Module parse(std::string_view Text);

} // namespace cudalint::runtime::ptx
