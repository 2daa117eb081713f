// What the two programs' `main` functions share.
#pragma once

#include "runtime-check/support/Child.h"
#include "support/Printable.h"
#include "support/Refusal.h"

#include <iostream>

namespace cudalint::runtime {

/// Serves one of \p Jobs if this is a child, and else runs \p Command. Any
/// exception becomes one line, and exit status 2.
inline int runMain(std::span<char *> Words,
                   std::initializer_list<ChildJob> Jobs,
                   int (*Command)(std::span<const std::string>)) try {
  std::vector<std::string> Arguments(Words.begin() + 1, Words.end());
  serveIfChild(Arguments, Jobs);
  int Exit = Command(Arguments);
  if (!std::cout.flush())
    throw Refusal("cannot write the report");
  return Exit;
} catch (const std::exception &Error) {
  std::cerr << "cudalint: error: " << toPrintableLines(Error.what()) << '\n';
  return 2;
}

} // namespace cudalint::runtime
