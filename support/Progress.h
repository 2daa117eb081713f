// Tells how far a long run is.
#pragma once

#include <chrono>
#include <iostream>
#include <string>
#include <unistd.h>

namespace cudalint {

/// One line on a terminal that is overwritten, and erased at the end.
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

/// A bar on a terminal, where there are several files. A log gets a plain line
/// now and then.
class Progress {
public:
  Progress(size_t Total, bool Wanted)
      : Line(Wanted && Total > 1), Total(Total),
        IsLogged(Wanted && !isatty(STDERR_FILENO)) {
    draw();
  }

  void advance() {
    ++Done;
    draw();
  }

  /// To be called often while the work goes on.
  void tick() {
    auto Spent = Clock::now() - Start;
    if (!IsLogged || Spent < NextLine)
      return;
    std::cerr << "cudalint: " + std::to_string(Done) + " of " +
                     std::to_string(Total) + " files done after " +
                     std::to_string(Spent / std::chrono::seconds(1)) + " s\n";
    NextLine += std::min<Clock::duration>(NextLine, std::chrono::minutes(1));
  }

private:
  using Clock = std::chrono::steady_clock;

  void draw() const {
    constexpr size_t Width = 30;
    std::string Bar(Total ? Width * Done / Total : 0, '#');
    Bar.resize(Width, ' ');
    Line.show("[" + Bar + "] " + std::to_string(Done) + "/" +
              std::to_string(Total) + " files");
  }

  StatusLine Line;
  size_t Total, Done = 0;
  bool IsLogged;
  Clock::time_point Start = Clock::now();
  Clock::duration NextLine = std::chrono::seconds(10);
};

} // namespace cudalint
