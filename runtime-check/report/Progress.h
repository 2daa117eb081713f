// A file of a hundred template instances runs for minutes, so a terminal is
// told how far it is.
#pragma once

#include <iostream>
#include <unistd.h>

namespace cudalint::runtime {

class Progress {
public:
  Progress(size_t Total, bool Wanted)
      : Total(Total), Shown(Wanted && isatty(STDERR_FILENO)) {}
  Progress(const Progress &) = delete;
  ~Progress() {
    if (Shown)
      std::cerr << "\r\033[K";
  }

  void startNext() {
    if (Shown)
      std::cerr << "\rrunning kernel " << ++Started << " of " << Total;
  }

private:
  size_t Total, Started = 0;
  bool Shown;
};

} // namespace cudalint::runtime
