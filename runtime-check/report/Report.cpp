#include "runtime-check/report/Report.h"

#include "support/Text.h"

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

static size_t countFindings(const Report &Result, Status Is) {
  return std::ranges::count(*Result.Trials, Is,
                            [](const Trial &Next) { return Next.Result.Is; });
}

static size_t countFixes(const Report &Result, Status Is,
                         std::optional<OutputChange> Output = {}) {
  return std::ranges::count_if(*Result.Trials, [&](const Trial &Next) {
    return Next.Fix && Next.Fix->Result.Is == Is &&
           (!Output || Next.Fix->Output == Output);
  });
}

/// A finding that was not seen still stands, so it never gives 0.
static int exitStatusOfTrials(const Report &Result) {
  size_t All = Result.Trials->size();
  if (!Result.TriesFixes)
    return countFindings(Result, Status::Confirmed) ? 1 : All ? 2 : 0;
  if (countFixes(Result, Status::Failed))
    return 1;
  size_t Shown = Result.Strict
                     ? countFixes(Result, Status::Passed, OutputChange::Same)
                     : countFixes(Result, Status::Passed);
  return All && Shown == All ? 0 : 2;
}

static std::string summaryOfTrials(const Report &Result) {
  if (Result.Trials->empty())
    return "no finding in a kernel: nothing was run";
  using enum Status;
  std::vector<std::string> Counts;
  for (Status Is : {Confirmed, NotReproduced, NotRunnable})
    Counts.push_back(std::to_string(countFindings(Result, Is)) + " " +
                     describe(Is));
  std::string Line = join(Counts, ", ");
  if (Result.TriesFixes)
    return std::array{"verified", "failed",
                      "not verified"}[Result.exitStatus()] +
           (": before, " + Line) + "; now, " +
           std::to_string(countFixes(Result, Passed)) + " passed (" +
           std::to_string(countFixes(Result, Passed, OutputChange::Same)) +
           " with the same output), " +
           std::to_string(countFixes(Result, Failed)) + " failed";
  return countFindings(Result, Confirmed) == Result.Trials->size()
             ? Line
             : Line + "; a finding that is not confirmed is not cleared";
}

int Report::exitStatus() const {
  if (Trials)
    return exitStatusOfTrials(*this);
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
  if (Trials)
    return summaryOfTrials(*this);
  int Exit = exitStatus();
  if (!Device && std::ranges::any_of(Rows, [](const Row &Next) {
        return Next.Of == Row::Kernel && has(Next, Status::Failed);
      }))
    return "failed: a launch needs more registers than a block has";
  if (!Device)
    return Exit ? "failed: it does not build"
                : "compiled only: nothing was run";
  std::string Line = std::array{"verified", "failed", "not verified"}[Exit];
  size_t Open = count(Status::NeedsSpec);
  Line += ": " + std::to_string(count(Status::Passed)) + " passed, " +
          std::to_string(count(Status::Failed)) + " failed, " +
          counted(Open, "needs", "need") + " a spec";
  if (size_t Left = count(Status::NotRun))
    Line += ", " + std::to_string(Left) + " not run";
  return Open ? Line + " (--init drafts one)" : Line;
}

const char *describe(Status Is) {
  return std::array{"-",           "compiled only", "passed",
                    "failed",      "unsupported",   "needs a spec",
                    "not run",     "confirmed",     "not reproduced",
                    "not runnable"}[static_cast<size_t>(Is)];
}

} // namespace cudalint::runtime
