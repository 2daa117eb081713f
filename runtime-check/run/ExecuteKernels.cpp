#include "runtime-check/kernel/Guess.h"
#include "runtime-check/run/Execute.h"
#include "support/Progress.h"

#include <algorithm>

namespace cudalint::runtime {
namespace {

Row buildRow(const Compiled &Side, const Compiled *Before) {
  Row Result{Row::Build, "build"};
  for (const auto &[Target, Made] : Side.Builds) {
    Verdict &Cell = Result.Cells[Target] = {Status::CompiledOnly};
    if (!Made.succeeded())
      Cell = {Status::Failed, "does not build", Made.Log};
    else if (Before && Before->Builds.contains(Target) &&
             !Before->Builds.at(Target).succeeded())
      Cell.Detail = "builds now, and did not before";
  }
  return Result;
}

/// A symbol that any kernel lacks: the driver loads a whole module or nothing.
std::string findUnresolved(const std::vector<Kernel> &Kernels, Arch Target) {
  for (const Kernel &Next : Kernels)
    if (auto Found = Next.Entries.find(Target);
        Found != Next.Entries.end() && !Found->second.Unresolved.empty())
      return demangle(Found->second.Unresolved);
  return "";
}

/// One version of one kernel, on its way from compiled to judged.
class KernelRun {
public:
  KernelRun(const Kernel &Whole, const Compiled &Side,
            const std::vector<Kernel> &Neighbours,
            const std::optional<RunSettings> &Settings)
      : Result{Row::Kernel, Whole.Name}, Runnable(Whole), Side(Side),
        Neighbours(Neighbours) {
    for (const auto &[Target, Facts] : Whole.Entries) {
      Result.Cells[Target] = {Status::CompiledOnly};
      if (!Settings || !Settings->Device.canRun(Target))
        Runnable.Entries.erase(Target);
    }
  }

  /// Runs and judges the branches whose parameters are those of \p Current.
  void run(const Kernel &Current, const std::vector<Launch> &Launches,
           const RunSettings &Settings) {
    std::erase_if(Runnable.Entries, [&](const auto &Item) {
      bool Matches =
          std::ranges::equal(Item.second.Parameters, Current.Parameters, {},
                             &EntryParameter::Bytes, &Parameter::Bytes);
      if (!Matches)
        Result.Cells[Item.first] = {
            Status::NotRun, "its parameters' sizes differ between the builds"};
      return !Matches;
    });
    Branches = runBranches(Runnable, Side, Launches, Settings);
    std::vector<Verdict> Verdicts = judgeBranches(Launches, Branches);
    for (size_t I = 0; I < Branches.size(); ++I)
      for (Arch Target : Branches[I].Archs) {
        Verdict &Cell = Result.Cells[Target] = Verdicts[I];
        // Only the driver knows which functions it supplies itself.
        if (std::string Missing = findUnresolved(Neighbours, Target);
            !Missing.empty() &&
            Branches[I].firstThatEnds(Outcome::Ending::NotLoaded))
          Cell = {Status::NotRun,
                  "the file needs '" + Missing +
                      "' from another; use --program",
                  Cell.Log};
      }
  }

  void holdTo(const KernelRun &Before, const std::vector<Launch> &Launches) {
    for (const Branch &Old : Before.Branches)
      for (const Branch &New : Branches)
        for (Arch Target : common(Old.Archs, New.Archs)) {
          Verdict &Cell = Result.Cells.at(Target);
          Cell = judgeChange(Launches, Old, Before.Result.Cells.at(Target).Is,
                             New, Cell);
        }
  }

  Row Result;
  Kernel Runnable;

private:
  const Compiled &Side;
  const std::vector<Kernel> &Neighbours;
  std::vector<Branch> Branches;
};

void runBothVersions(KernelRun &Now, std::optional<KernelRun> &Then,
                     const Spec &Stated, const RunSettings &Settings) {
  auto Found = Stated.find(Now.Runnable.Key);
  bool IsStated = Found != Stated.end();
  std::string Obstacle =
      IsStated ? Found->second.Todo : whyNotGuessable(Now.Runnable);
  if (!Obstacle.empty()) {
    for (const auto &[Target, Facts] : Now.Runnable.Entries)
      Now.Result.Cells[Target] = {Status::NeedsSpec, Obstacle};
    return;
  }
  std::vector<Launch> Launches =
      IsStated ? Found->second.Launches : guessLaunches(Now.Runnable);
  Now.run(Now.Runnable, Launches, Settings);
  if (Then) {
    Then->run(Now.Runnable, Launches, Settings);
    Now.holdTo(*Then, Launches);
  }
}

} // namespace

std::vector<Row> executeKernels(const Plan &Work,
                                const std::vector<Kernel> &Kernels,
                                const Spec &Stated,
                                const std::optional<RunSettings> &Settings) {
  std::vector<Row> Rows;
  std::vector<Kernel> All = Work.Current.kernels(), Earlier;
  if (Work.Before) {
    Earlier = Work.Before->kernels();
    Rows.emplace_back(buildRow(*Work.Before, nullptr)).IsBefore = true;
  }
  Rows.push_back(buildRow(Work.Current, Work.Before ? &*Work.Before : nullptr));

  StatusLine Status(Settings.has_value());
  size_t Started = 0;
  for (const Kernel &Subject : Kernels) {
    Status.show("running kernel " + std::to_string(++Started) + " of " +
                std::to_string(Kernels.size()));
    KernelRun Now(Subject, Work.Current, All, Settings);
    std::optional<KernelRun> Then;
    if (auto Old = std::ranges::find(Earlier, Subject.Key, &Kernel::Key);
        Old != Earlier.end())
      Then.emplace(*Old, *Work.Before, Earlier, Settings);
    if (!Now.Runnable.Entries.empty())
      runBothVersions(Now, Then, Stated, *Settings);
    if (Then)
      Rows.emplace_back(Then->Result).IsBefore = true;
    Rows.push_back(Now.Result);
  }
  return Rows;
}

} // namespace cudalint::runtime
