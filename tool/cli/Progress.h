// A progress bar on stderr, if that is a terminal.
#pragma once

#include "llvm/Support/raw_ostream.h"

namespace cudalint {

class Progress {
public:
  Progress(size_t Total, bool Wanted)
      : Total(Total),
        Shown(Wanted && Total > 1 && llvm::errs().is_displayed()) {
    draw();
  }
  Progress(const Progress &) = delete;
  ~Progress() {
    if (Shown)
      llvm::errs() << "\r\033[K";
  }

  void advance() {
    ++Done;
    draw();
  }

private:
  void draw() const {
    constexpr size_t Width = 30;
    if (!Shown)
      return;
    size_t Filled = Width * Done / Total;
    llvm::errs() << "\r[" + std::string(Filled, '#') +
                        std::string(Width - Filled, ' ') + "] "
                 << Done << '/' << Total << " files";
  }

  size_t Total, Done = 0;
  bool Shown;
};

} // namespace cudalint
