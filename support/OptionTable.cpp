#include "support/OptionTable.h"

#include "support/Text.h"

namespace cudalint {

bool CommandLine::has(const std::string &Name) const {
  return std::ranges::any_of(
      Used, [&](const auto &Option) { return Option.first == Name; });
}

std::pair<std::string, std::optional<std::string>>
splitOption(const std::string &Word) {
  size_t End = Word.starts_with("--") ? Word.find('=') : 2;
  if (End >= Word.size())
    return {Word, std::nullopt};
  return {Word.substr(0, End), Word.substr(End + (Word[End] == '='))};
}

std::vector<std::string> choicesOf(const std::string &Form) {
  return split(std::islower(Form[0]) ? Form : "", "|");
}

void checkValue(const std::string &Name, const std::string &Form,
                const std::optional<std::string> &Value) {
  if (Form.empty() && Value)
    throw Refusal(Name + " takes no value");
  if (!Form.empty() && Value.value_or("").empty())
    throw Refusal(Name + " needs a value: " + Form);
  if (std::vector<std::string> Choices = choicesOf(Form);
      !Choices.empty() && !std::ranges::count(Choices, *Value))
    throw Refusal("unknown value '" + *Value + "' for " + Name + "; use " +
                  Form);
}

int parseInRange(const std::string &Option, const std::string &Text, int Least,
                 int Most, int Default) {
  int Value = Text.empty() ? Default : parseNumber(Text).value_or(-1);
  if (Value < Least || Value > Most)
    throw Refusal(Option + " needs a whole number from " +
                  std::to_string(Least) + " to " + std::to_string(Most) +
                  ", not '" + Text + "'");
  return Value;
}

} // namespace cudalint
