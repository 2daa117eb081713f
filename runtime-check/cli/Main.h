// How both programs start and end.
#pragma once

#include "runtime-check/support/Child.h"
#include "support/Files.h"
#include "support/Printable.h"
#include "support/Signals.h"

#include <cstdlib>
#include <iostream>

namespace cudalint::runtime {

/// Programs run in process groups of their own, which Ctrl-C does not reach,
/// and a compiler that is killed leaves its temporary files behind. While this
/// lives, a signal first stops the programs, and their files go with it. Make
/// one, before any thread.
struct CleanupOnExit {
  CleanupOnExit() { setenv("TMPDIR", Scratch.path().c_str(), /*replace=*/1); }

  DeferInterrupts UntilRemoved;
  TemporaryFolder Scratch;
};

/// Returns the exit status of a Report or a Diagnosis, once it is printed.
template <class T> int print(const T &Result, const std::string &Format) {
  stopIfInterrupted();
  std::cout << (Format == "json" ? formatJson(Result) : formatText(Result))
            << std::flush;
  std::cerr << "cudalint: " << Result.summary() << '\n';
  return Result.exitStatus();
}

/// Returns the exit status of \p Command; a child serves its job instead. Any
/// exception becomes one line, and exit status 2.
inline int runMain(std::span<char *> Words,
                   int (*Command)(std::span<const std::string>)) try {
  std::vector<std::string> Arguments(Words.begin() + 1, Words.end());
  serveIfChild(Arguments);
  int Exit = Command(Arguments);
  if (!std::cout.flush())
    throw Refusal("cannot write the report");
  return Exit;
} catch (const std::exception &Error) {
  std::cerr << "cudalint: error: " << toPrintableLines(Error.what()) << '\n';
  return 2;
}

} // namespace cudalint::runtime
