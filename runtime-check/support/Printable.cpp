#include "runtime-check/support/Printable.h"

#include <cctype>

namespace cudalint::runtime {

std::string printable(std::string_view Text) {
  std::string Safe;
  for (unsigned char C : Text) {
    if (C == '\r')
      continue;
    if (std::iscntrl(C) && C != '\n' && C != '\t')
      Safe +=
          {'\\', 'x', "0123456789abcdef"[C / 16], "0123456789abcdef"[C % 16]};
    else
      Safe += static_cast<char>(C);
  }
  return Safe;
}

} // namespace cudalint::runtime
