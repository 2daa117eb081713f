#include "runtime-check/run/Execute.h"

#include "runtime-check/run/Worker.h"
#include "support/Files.h"

#include <algorithm>
#include <numeric>

namespace cudalint::runtime {
namespace {

using Ending = Outcome::Ending;

/// For the driver to start and compile, on top of the kernel's own time.
constexpr std::chrono::minutes StartTimeLimit{10};
constexpr int SanitizerSlowdown = 20;

struct Runner {
  const Compiled &Side;
  const std::vector<Launch> &Launches;
  const RunSettings &Settings;

  /// Runs the launches with the indices in \p Pending, up to the first hang or
  /// a failure that each later launch would repeat.
  void run(Branch &Subject, std::span<const size_t> Pending) const {
    while (!Pending.empty()) {
      std::vector<Outcome> Outcomes = runChild(Subject, Pending, {});
      Ending Last = Outcomes.back().End;
      for (size_t I = 0; I < Outcomes.size(); ++I)
        Subject.Outcomes[Pending[I]] = std::move(Outcomes[I]);
      Pending = Pending.subspan(Outcomes.size());
      bool WouldRepeat = Last == Ending::Trapped && Subject.Facts.AlwaysTraps;
      if (WouldRepeat || Last == Ending::TimedOut ||
          Last == Ending::NotLoaded || Last == Ending::Unavailable)
        return;
    }
  }

  /// Runs the clean launches again, and lets the sanitizer overrule them.
  void sanitize(Branch &Subject) const {
    for (size_t I = 0; I < Launches.size(); ++I) {
      if (!Subject.Outcomes[I].isClean())
        continue;
      auto [Checked, Log] = runUnder({"--tool", "memcheck", "--show-backtrace",
                                      "no", "--print-limit", "1"},
                                     Subject, I);
      // Each of its findings says where in the kernel it happened.
      if (Log.find("    by thread (") != Log.npos)
        Subject.Outcomes[I] = {
            Ending::Crashed, "makes an invalid access, says compute-sanitizer",
            Log};
      else if (Checked.End != Ending::Finished || !isAllClear(Log))
        Subject.Outcomes[I] = {Ending::Unavailable,
                               "compute-sanitizer could not check it",
                               Checked.Cause + "\n" + Log};
    }
  }

  /// Runs one launch under the sanitizer, which is given \p Options.
  Sanitized runUnder(std::vector<std::string> Options, const Branch &Subject,
                     size_t Index) const {
    TemporaryFolder Folder;
    Options.insert(Options.begin(), {Settings.Sanitizer, "--report-api-errors",
                                     "no", "--log-file", Folder / "log"});
    Outcome Result = runChild(Subject, {&Index, 1}, Options).front();
    return {std::move(Result), readFile(Folder / "log").value_or("")};
  }

  /// Returns at least one outcome.
  std::vector<Outcome>
  runChild(const Branch &Subject, std::span<const size_t> Indices,
           const std::vector<std::string> &Sanitizer) const {
    const Entry &Facts = Subject.Facts;
    LaunchRequest Request{Side.Builds.at(*Subject.Archs.rbegin()).Image,
                          Facts.Symbol,
                          Facts.CanTrap,
                          Facts.SyncsGrid,
                          !Sanitizer.empty(),
                          Settings.TimeLimit *
                              (Sanitizer.empty() ? 1 : SanitizerSlowdown)};
    // Symbols in an unnamed namespace differ from build to build.
    for (size_t Index : Indices)
      for (Buffer &Data :
           Request.Launches.emplace_back(Launches[Index]).Buffers)
        for (const EntryVariable &Variable : Facts.Variables)
          if (demangle(Variable.Symbol) == demangle(Data.Symbol))
            Data.Symbol = Variable.Symbol;
    auto Limit =
        StartTimeLimit + Request.TimeLimit * Repetitions * Indices.size();
    auto [Outcomes, Process] = WorkerJob.run({Sanitizer, Limit}, Request);
    std::string Printed = Process.Output + Process.Errors;
    if (!Outcomes)
      return {{Ending::Unavailable,
               "the process that ran it " + Process.describeEnd(), Printed}};
    if (Outcomes->back().End != Ending::Finished)
      Outcomes->back().Log += Printed;
    return std::move(*Outcomes);
  }
};

std::vector<Branch> groupBranches(const Kernel &Subject, size_t Launches) {
  std::vector<Branch> Branches;
  for (const auto &[Target, Facts] : Subject.Entries) {
    auto Same = std::ranges::find(
        Branches, Facts.Code,
        [](const Branch &Known) -> auto & { return Known.Facts.Code; });
    if (Same == Branches.end())
      Branches.push_back({{Target}, Facts, std::vector<Outcome>(Launches)});
    else
      Same->Archs.insert(Target);
  }
  std::ranges::sort(Branches, {},
                    [](const Branch &Next) { return *Next.Archs.rbegin(); });
  return Branches;
}

} // namespace

Sanitized runSanitized(const std::string &Tool, const Branch &Subject,
                       const Compiled &Side, const Launch &Run,
                       const RunSettings &Settings) {
  std::vector<std::string> Options{
      "--tool", Tool, "--show-backtrace", "device", "--print-limit", "2000"};
  if (Tool == "memcheck")
    Options.insert(Options.end(),
                   {"--padding", std::to_string(SanitizerPadding)});
  return Runner{Side, {Run}, Settings}.runUnder(Options, Subject, 0);
}

std::vector<Branch> runBranches(const Kernel &Subject, const Compiled &Side,
                                const std::vector<Launch> &Launches,
                                const RunSettings &Settings) {
  std::vector<Branch> Branches = groupBranches(Subject, Launches.size());
  std::vector<size_t> All(Launches.size());
  std::iota(All.begin(), All.end(), 0);
  Runner Runs{Side, Launches, Settings};
  for (Branch &Next : Branches)
    Runs.run(Next, All);

  // A hang costs the whole time limit, so a branch that hung gets only those of
  // its other launches that can show that the guess was not the cause.
  for (Branch &Hung : Branches) {
    if (Hung.Facts.HasEndlessLoop || !Hung.firstThatEnds(Ending::TimedOut))
      continue;
    for (size_t I : All) {
      bool Telling =
          Launches[I].From == Launch::Origin::SmallestGuess
              ? !Hung.Facts.CanWait
              : std::ranges::any_of(Branches, [&](const Branch &Other) {
                  return Other.Outcomes[I].isClean();
                });
      if (Telling && Hung.Outcomes[I].End == Ending::NotTried)
        Runs.run(Hung, {&I, 1});
    }
  }

  if (!Settings.Sanitizer.empty())
    for (Branch &Next : Branches)
      Runs.sanitize(Next);
  return Branches;
}

} // namespace cudalint::runtime
