#include "runtime-check/report/Report.h"

#include <algorithm>

namespace cudalint::runtime {

static bool has(const Row &Next, Status Is) {
  return std::ranges::any_of(
      Next.Cells, [&](const auto &Cell) { return Cell.second.Is == Is; });
}

size_t Report::count(Status Is) const {
  return std::ranges::count_if(Rows, [&](const Row &Next) {
    return !Next.IsBefore && has(Next, Is) &&
           (Is != Status::Passed ||
            !(has(Next, Status::Failed) || has(Next, Status::NeedsSpec)));
  });
}

int Report::exitStatus() const {
  if (count(Status::NotRun))
    return 2;
  if (count(Status::Failed))
    return 1;
  if (Device &&
      (!count(Status::Passed) || (Strict && count(Status::NeedsSpec))))
    return 2;
  return 0;
}

std::string Report::summary() const {
  int Exit = exitStatus();
  if (!Device)
    return Exit ? "failed: it does not build"
                : "compiled only: nothing was run";
  std::string Line = std::array{"verified", "failed", "not verified"}[Exit];
  size_t Open = count(Status::NeedsSpec);
  Line += ": " + std::to_string(count(Status::Passed)) + " passed, " +
          std::to_string(count(Status::Failed)) + " failed, " +
          std::to_string(Open) + (Open == 1 ? " needs" : " need") + " a spec";
  if (size_t Left = count(Status::NotRun))
    Line += ", " + std::to_string(Left) + " not run";
  return Open ? Line + " (--init drafts one)" : Line;
}

const char *describe(Status Is) {
  return std::array{
      "-",           "compiled only", "passed", "failed",
      "unsupported", "needs a spec",  "not run"}[static_cast<size_t>(Is)];
}

} // namespace cudalint::runtime
