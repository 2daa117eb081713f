#include "runtime-check/judge/Judge.h"
#include "runtime-check/judge/Compare.h"
#include "runtime-check/report/Report.h"

#include <gtest/gtest.h>

#include <cmath>
#include <sys/resource.h>

namespace cudalint::runtime {
namespace {

using Ending = Outcome::Ending;
using Origin = Launch::Origin;
using Outcomes = std::vector<Outcome>;

std::string floats(std::initializer_list<double> Values) {
  std::string Bytes;
  for (double Value : Values)
    appendElement(Bytes, Element::F32, Value);
  return Bytes;
}

Buffer output() { return {.Name = "out", .Type = Element::F32, .Count = 4}; }

Outcome wrote(std::initializer_list<double> Values,
              std::optional<int64_t> Stray = {}) {
  return {
      Ending::Finished, "", "", {{floats(Values), 0, Values.size(), Stray}}};
}

/// The status of the oldest branch, given each branch's outcome in each launch.
std::string judge(const std::vector<Launch> &Launches,
                  const std::vector<Outcomes> &ByBranch,
                  const Entry &Facts = {}) {
  std::vector<Branch> Branches;
  Branches.reserve(ByBranch.size());
  for (const Outcomes &Results : ByBranch)
    Branches.push_back(
        {{{75 + 5 * static_cast<int>(Branches.size())}}, Facts, Results});
  return describe(judgeBranches(Launches, Branches)[0].Is);
}

std::string judge(Origin From, const std::vector<Outcomes> &ByBranch,
                  const Entry &Facts = {}) {
  return judge(std::vector<Launch>(ByBranch[0].size(),
                                   {.From = From, .Buffers = {output()}}),
               ByBranch, Facts);
}

const Outcome Good = wrote({1, 2}), Crash{Ending::Crashed},
              Trap{Ending::Trapped}, Hang{Ending::TimedOut};

TEST(Judge, HoldsAFallbackToTheNewestBranch) {
  EXPECT_EQ(judge(Origin::Guess, {{Good}, {Good}}), "passed");
  for (const Outcome &Bad : {wrote({1, 3}), wrote({}), Crash, Hang})
    EXPECT_EQ(judge(Origin::Guess, {{Bad}, {Good}}), "failed");
}

TEST(Judge, DoesNotFailAKernelForABadGuess) {
  for (const Outcome &Bad : {Crash, Trap, Hang, wrote({1}, 4), wrote({})})
    EXPECT_EQ(judge(Origin::Guess, {{Bad}}), "needs a spec");
  EXPECT_EQ(judge(Origin::Guess, {{Crash, Good}}), "passed");
  EXPECT_EQ(judge(Origin::Guess, {{wrote({1, 3}), Good}, {Good, Good}}),
            "needs a spec");
  EXPECT_EQ(judge(Origin::Guess, {{wrote({1, 2.01})}, {Good}}), "needs a spec");
}

TEST(Judge, FailsWhatNoArgumentCouldCure) {
  EXPECT_EQ(judge(Origin::Guess, {{wrote({1}, -1)}}), "failed");
  EXPECT_EQ(judge(Origin::Guess, {{Hang}}, {.HasEndlessLoop = true}), "failed");
  EXPECT_EQ(judge(Origin::Guess, {{{Ending::NotLoaded}}}), "failed");
}

TEST(Judge, FailsAnyFaultUnderASpec) {
  for (const Outcome &Bad : {Crash, Trap, Hang, wrote({1}, 4)})
    EXPECT_EQ(judge(Origin::Spec, {{Good, Bad}}), "failed");
}

TEST(Judge, TellsATrapOnAnOldArchitectureFromAFault) {
  EXPECT_EQ(judge(Origin::Guess, {{Trap}, {Good}}), "unsupported");
  EXPECT_EQ(judge(Origin::Spec, {{{Ending::Unavailable}}}), "not run");
}

TEST(Judge, HoldsAKernelToAnEarlierVersionThatPassed) {
  using enum Status;
  auto Change = [](Status Then, const Outcome &Result, Status Now) {
    return judgeChange({{.Buffers = {output()}}}, {.Outcomes = {Good}}, Then,
                       {.Outcomes = {Result}}, {Now, "alone"});
  };
  EXPECT_EQ(Change(Passed, Good, Passed),
            (Verdict{Passed, "alone; same output as before"}));
  EXPECT_EQ(Change(Passed, wrote({1, 3}), Passed).Is, Failed);
  EXPECT_EQ(Change(Passed, Trap, Unsupported).Is, Failed);
  EXPECT_EQ(Change(Failed, wrote({1, 3}), Passed), (Verdict{Passed, "alone"}));
  for (Status Now : {Failed, NotRun, NeedsSpec})
    EXPECT_EQ(Change(Passed, Good, Now), (Verdict{Now, "alone"}));
}

TEST(Judge, HoldsAProgramToItsStatusAndOutput) {
  using enum Status;
  auto Run = [](int Exit, const char *Output, int Expected = 0) {
    return judgeProgram({.ExitCode = Exit, .Output = Output},
                        {.ExitStatus = Expected, .Outputs = {"42"}});
  };
  EXPECT_EQ(Run(0, "42").Result.Is, Passed);
  EXPECT_EQ(Run(1, "42").Result.Is, Failed);
  EXPECT_EQ(Run(0, "41").Result.Is, Failed);
  EXPECT_EQ(Run(127, "").Result.Is, NotRun);
  EXPECT_EQ(Run(127, "42", 127).Result.Is, Passed);
  EXPECT_EQ(judgeProgramChange(Run(0, "42"), Run(0, "42")).Is, Passed);
  EXPECT_EQ(judgeProgramChange(Run(0, "42"), Run(0, "420")).Is, Failed);
  EXPECT_EQ(judgeProgramChange(Run(1, ""), Run(0, "42")).Is, Passed);
}

TEST(Judge, ATrapInOnlySomeLaunchesIsNotOnPurpose) {
  EXPECT_EQ(judge(Origin::Spec, {{Trap, Trap}, {Good, Good}}), "unsupported");
  EXPECT_EQ(judge(Origin::Spec, {{Good, Trap}, {Good, Good}}), "failed");
  EXPECT_EQ(judge(Origin::Guess, {{Good, Trap}, {Good, Good}}), "needs a spec");
  std::vector<Launch> Guesses{
      {.From = Origin::Guess, .Buffers = {output()}},
      {.From = Origin::SmallestGuess, .Buffers = {output()}}};
  EXPECT_EQ(judge(Guesses, {{Trap, Good}, {Good, Good}}), "needs a spec");
  EXPECT_EQ(judge(Guesses, {{Trap, wrote({})}, {Good, Good}}), "unsupported");
}

TEST(Judge, FailsExpectedValuesThatEveryBranchTrapsOn) {
  std::vector<Launch> Stated{{.Buffers = {output()}}};
  Entry Deliberate{.AlwaysTraps = true};
  EXPECT_EQ(judge(Stated, {{Trap}, {Trap}}), "failed");
  EXPECT_EQ(judge(Stated, {{Trap}, {Trap}}, Deliberate), "unsupported");
  Stated[0].Buffers[0].Expected = floats({1, 2});
  EXPECT_EQ(judge(Stated, {{Trap}, {Trap}}, Deliberate), "failed");
  EXPECT_EQ(judge(Stated, {{Trap}, {Good}}, Deliberate), "unsupported");
}

TEST(Judge, FailsAHangOnlyIfItOutlastsEveryGuessedValue) {
  auto WithScalars = [](const char *First, const char *Smallest) {
    return judge({{.From = Origin::Guess,
                   .Parameters = {"", First},
                   .Buffers = {output()}},
                  {.From = Origin::SmallestGuess,
                   .Parameters = {"", Smallest},
                   .Buffers = {output()}}},
                 {{Hang, Hang}});
  };
  EXPECT_EQ(WithScalars("9", "1"), "failed");
  EXPECT_EQ(WithScalars("1", "1"), "needs a spec");
}

TEST(Judge, ADifferenceInUntypedBytesIsOnlyADoubt) {
  for (Origin From : {Origin::Guess, Origin::Spec}) {
    std::vector<Launch> Launches{
        {.From = From, .Buffers = {{.Count = 8, .Symbol = "totals"}}}};
    EXPECT_EQ(judge(Launches, {{wrote({1, 2.000001})}, {Good}}), "failed");
    Launches[0].Buffers[0].IsUntyped = true;
    EXPECT_EQ(judge(Launches, {{wrote({1, 2.000001})}, {Good}}),
              "needs a spec");
  }
}

TEST(Compare, AllowsRoundingAndStatedTolerances) {
  Buffer Data = output();
  EXPECT_FALSE(compare(Data, floats({NAN, 1.00001}), floats({NAN, 1}), {}));
  EXPECT_TRUE(compare(Data, floats({NAN}), floats({1}), {}));
  EXPECT_TRUE(compare(Data, floats({1.00001}), floats({1}), Tolerance{}));
  EXPECT_FALSE(compare(Data, floats({1.4}), floats({1}), Tolerance{0.5, 0}));
  EXPECT_EQ(compare(Data, floats({2, 1}), floats({1, 2}), {})->Count, 2U);
  Data.Compare = Buffer::Comparison::AnyOrder;
  EXPECT_FALSE(compare(Data, floats({2, 1}), floats({1, 2}), {}));
}

TEST(Compare, ScalesTheToleranceByTheMedianMagnitude) {
  auto Differs = [](double First) {
    return compare(output(), floats({First, 0, 0, 1, -1000, 1001, 9e9, 2, NAN}),
                   floats({0, 0, 0, 1, -1000, 1001, 9e9, 2, NAN}), {})
        .has_value();
  };
  EXPECT_FALSE(Differs(0.09999));
  EXPECT_TRUE(Differs(0.10001));
}

TEST(Compare, SortsByValueAndFillsInWhatWasNotWritten) {
  for (Element Type : {Element::I8, Element::F16, Element::F32, Element::I64}) {
    Buffer Data{.Type = Type,
                .Fill = Buffer::Filling::Constant,
                .Low = 5,
                .Compare = Buffer::Comparison::AnyOrder};
    std::string Found, Wanted;
    for (int Value : {3, -1, -7})
      appendElement(Found, Type, Value);
    for (int Value : {5, -2, 3, -7})
      appendElement(Wanted, Type, Value);
    Difference Result = compare(Data, Found, Wanted, {}).value();
    EXPECT_EQ(Result.Index, 1U);
    EXPECT_EQ(Result.Count, 1U);
  }
}

TEST(Compare, NeedsNoMemoryForEachElement) {
  auto PeakKiB = [] {
    rusage Usage{};
    getrusage(RUSAGE_SELF, &Usage);
    return Usage.ru_maxrss;
  };
  std::string Found(4 << 20, 'a'), Wanted = Found;
  Found.back() = 'b';
  long Before = PeakKiB();
  EXPECT_EQ(compare({}, Found, Wanted, {}).value().Count, 1U);
  EXPECT_LT(PeakKiB() - Before, 16 << 10);
}

TEST(Report, PassesOnlyIfSomethingRan) {
  auto Exit = [](std::initializer_list<Status> Kernels, bool Strict = false) {
    Report Result{.Device = Gpu(), .Strict = Strict};
    for (Status Is : Kernels)
      Result.Rows.push_back({.Cells = {{{75}, {Is}}}});
    return Result.exitStatus();
  };
  using enum Status;
  EXPECT_EQ(Exit({Passed, NeedsSpec, CompiledOnly, Unsupported}), 0);
  EXPECT_EQ(Exit({Passed, NeedsSpec}, true), 2);
  EXPECT_EQ(Exit({Passed, Failed}), 1);
  EXPECT_EQ(Exit({Failed, NotRun}), 2);
  EXPECT_EQ(Exit({NeedsSpec, CompiledOnly, Unsupported}), 2);
}

TEST(Gpu, KnowsSm101AsSm110) {
  auto Runs = [](int Number, const char *Name) {
    return Gpu{.Capability = {Number}}.canRun(*Arch::parse(Name));
  };
  EXPECT_TRUE(Runs(110, "101a") && Runs(110, "101f") && Runs(101, "100"));
  EXPECT_FALSE(Runs(101, "100f") || Runs(103, "101f") || Runs(101, "103"));
}

TEST(Gpu, RunsOlderPtxButOnlyItsOwnVariants) {
  Gpu Device{.Capability = {103}};
  for (const char *Name : {"75", "100", "100f", "103a"})
    EXPECT_TRUE(Device.canRun(*Arch::parse(Name))) << Name;
  for (const char *Name : {"90a", "100a", "110", "120f"})
    EXPECT_FALSE(Device.canRun(*Arch::parse(Name))) << Name;
}

} // namespace
} // namespace cudalint::runtime
