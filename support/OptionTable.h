// One table of options drives a command's parser, its help and its completions.
#pragma once

#include "support/Refusal.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace cudalint {

/// \p O holds a command's options as written.
template <class O> struct Option {
  /// "--jobs".
  std::string Name;
  /// Empty for a switch. A choice is written in lower case: "a|b|c".
  std::string Value;
  std::variant<bool O::*, std::string O::*, std::vector<std::string> O::*> Sets;
  std::string Help;
  /// "-j", which a value may follow directly.
  std::string Short;
  /// Whether a second use adds to a string, after a comma.
  bool Repeats = false;

  /// "-j, --jobs=N".
  std::string usage() const {
    return (Short.empty() ? "" : Short + ", ") + Name +
           (Value.empty() ? "" : "=" + Value);
  }

  void store(const std::string &Given, O &Into) const {
    if (const auto *Switch = std::get_if<0>(&Sets))
      Into.**Switch = true;
    else if (const auto *List = std::get_if<2>(&Sets))
      (Into.**List).push_back(Given);
    else if (std::string &Text = Into.*std::get<1>(Sets); Repeats)
      Text += (Text.empty() ? "" : ",") + Given;
    else
      Text = Given;
  }
};

template <class O> using OptionTable = std::vector<Option<O>>;

/// The base of each command's options.
struct CommandLine {
  std::vector<std::string> Paths;
  /// The words after "--", if there is one.
  std::optional<std::vector<std::string>> NvccFlags;
  /// The long name and the value of each option that was used, in order.
  std::vector<std::pair<std::string, std::string>> Used;

  bool has(const std::string &Name) const;
};

/// "--jobs=4" as "--jobs" and "4", and "-j4" as "-j" and "4".
std::pair<std::string, std::optional<std::string>>
splitOption(const std::string &Word);

/// The values of "a|b|c". None for a placeholder such as "FILE".
std::vector<std::string> choicesOf(const std::string &Form);

/// Refuses a \p Value that is missing, unwanted or not a choice of \p Form.
void checkValue(const std::string &Name, const std::string &Form,
                const std::optional<std::string> &Value);

/// \p HintFor an unknown option is what follows the complaint about it.
template <class O>
O readOptions(const OptionTable<O> &Table, std::span<const std::string> Words,
              const std::function<std::string(const std::string &)> &HintFor) {
  O Parsed;
  for (auto Next = Words.begin(); Next != Words.end();) {
    const std::string &Word = *Next++;
    if (Word == "--") {
      Parsed.NvccFlags.emplace(Next, Words.end());
      break;
    }
    if (!Word.starts_with('-')) {
      Parsed.Paths.push_back(Word);
      continue;
    }
    auto [Name, Value] = splitOption(Word);
    auto Found = std::ranges::find(
        Table, Name, Name.size() > 2 ? &Option<O>::Name : &Option<O>::Short);
    if (Found == Table.end()) {
      Name = Word.substr(0, Word.find('='));
      throw Refusal("unknown option '" + Name + "'" + HintFor(Name));
    }
    if (!Found->Value.empty() && !Value && Next != Words.end())
      Value = *Next++;
    checkValue(Found->Name, Found->Value, Value);
    Found->store(Value.value_or(""), Parsed);
    Parsed.Used.emplace_back(Found->Name, Value.value_or(""));
  }
  return Parsed;
}

/// The end of a command's help.
template <class O>
std::string describeOptions(const OptionTable<O> &Table,
                            const std::string &ExitStatuses) {
  std::string Help = "\nOptions:\n";
  for (const Option<O> &Next : Table)
    Help += "  " + Next.usage() + "\n        " + Next.Help + '\n';
  return Help + "\nExit status: " + ExitStatuses + '\n';
}

/// \p Text as a number in a range, or \p Default if it is empty.
int parseInRange(const std::string &Option, const std::string &Text, int Least,
                 int Most, int Default);

} // namespace cudalint
