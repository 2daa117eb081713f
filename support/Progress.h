// Tells a terminal how far a long run is. Any other stderr gets nothing.
#pragma once

#include <iostream>
#include <string>
#include <unistd.h>

namespace cudalint {

/// One line that is overwritten, and erased at the end.
class StatusLine {
public:
  explicit StatusLine(bool Wanted) : Shown(Wanted && isatty(STDERR_FILENO)) {}
  StatusLine(const StatusLine &) = delete;
  ~StatusLine() { show("\033[K"); }

  void show(const std::string &Text) const {
    if (Shown)
      std::cerr << '\r' + Text;
  }

private:
  bool Shown;
};

/// A bar, where there are several files.
class Progress {
public:
  Progress(size_t Total, bool Wanted)
      : Line(Wanted && Total > 1), Total(Total) {
    draw();
  }

  void advance() {
    ++Done;
    draw();
  }

private:
  void draw() const {
    constexpr size_t Width = 30;
    std::string Bar(Total ? Width * Done / Total : 0, '#');
    Bar.resize(Width, ' ');
    Line.show("[" + Bar + "] " + std::to_string(Done) + "/" +
              std::to_string(Total) + " files");
  }

  StatusLine Line;
  size_t Total, Done = 0;
};

} // namespace cudalint
