#include "runtime-check/cli/OptionTable.h"

#include "support/Text.h"

namespace cudalint::runtime {

int parseInRange(const std::string &Option, const std::string &Text, int Least,
                 int Most, int Default) {
  int Value = Text.empty() ? Default : parseNumber(Text).value_or(-1);
  if (Value < Least || Value > Most)
    throw Refusal(Option + " needs a whole number from " +
                  std::to_string(Least) + " to " + std::to_string(Most) +
                  ", not '" + Text + "'");
  return Value;
}

void checkFormat(const std::string &Format) {
  if (!Format.empty() && Format != "text" && Format != "json")
    throw Refusal("unknown value '" + Format + "' for --format; use text|json");
}

} // namespace cudalint::runtime
