// One table of options drives a command's parser and its help.
#pragma once

#include "support/Refusal.h"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace cudalint::runtime {

/// \p O holds the options as written, and the other words in `Paths`.
template <class O> struct Option {
  std::string_view Name;
  /// Empty for a switch.
  std::string_view Value;
  std::variant<bool O::*, std::string O::*, std::vector<std::string> O::*> Sets;
  const char *Help;
  /// Another name, such as "-j", which a value may follow directly.
  std::string_view Short;
};

/// "-j4" becomes "--jobs=4".
template <class O>
std::string spellOut(std::span<const Option<O>> Table,
                     const std::string &Word) {
  for (const Option<O> &Next : Table) {
    if (Next.Short.empty() || !Word.starts_with(Next.Short))
      continue;
    if (Word == Next.Short)
      return std::string(Next.Name);
    if (!Next.Value.empty())
      return std::string(Next.Name) + '=' + Word.substr(Next.Short.size());
  }
  return Word;
}

/// Returns the names of the options that were used. \p Hint follows the
/// complaint about an unknown one.
template <class O>
std::set<std::string_view> readOptions(std::span<const Option<O>> Table,
                                       std::span<const std::string> Words,
                                       O &Parsed, const char *Hint) {
  std::set<std::string_view> Used;
  for (size_t I = 0; I < Words.size(); ++I) {
    std::string Word = spellOut(Table, Words[I]);
    if (!Word.starts_with('-')) {
      Parsed.Paths.push_back(Word);
      continue;
    }
    size_t Equals = Word.find('=');
    std::string Name = Word.substr(0, Equals), Value;
    auto Found = std::ranges::find(Table, Name, &Option<O>::Name);
    if (Found == Table.end())
      throw Refusal("unknown option '" + Name + "'; " + Hint);
    Used.insert(Found->Name);
    if (const auto *Switch = std::get_if<bool O::*>(&Found->Sets)) {
      if (Equals != Word.npos)
        throw Refusal(Name + " takes no value");
      Parsed.**Switch = true;
      continue;
    }
    if (Equals != Word.npos)
      Value = Word.substr(Equals + 1);
    else if (I + 1 < Words.size())
      Value = Words[++I];
    if (Value.empty())
      throw Refusal(Name + " needs a value: " + std::string(Found->Value));
    if (const auto *Single = std::get_if<std::string O::*>(&Found->Sets))
      Parsed.**Single = Value;
    else
      (Parsed.*std::get<std::vector<std::string> O::*>(Found->Sets))
          .push_back(Value);
  }
  return Used;
}

template <class O>
std::string describeOptions(std::span<const Option<O>> Table) {
  std::string Help;
  for (const Option<O> &Next : Table)
    Help += "  " + std::string(Next.Name) + (Next.Value.empty() ? "" : "=") +
            std::string(Next.Value) + "\n        " + Next.Help + '\n';
  return Help;
}

/// \p Text as a number in a range, or \p Default if it is empty.
int parseInRange(const std::string &Option, const std::string &Text, int Least,
                 int Most, int Default);

/// Refuses a value of --format other than "text", "json" or none.
void checkFormat(const std::string &Format);

} // namespace cudalint::runtime
