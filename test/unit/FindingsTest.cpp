// From the linter's report to a launch, and from compute-sanitizer's log to a
// verdict. The logs have the form of compute-sanitizer 2025.3.

#include "runtime-check/findings/WitnessLaunch.h"
#include "runtime-check/report/Report.h"
#include "test/unit/Mutations.h"

#include <gtest/gtest.h>

namespace cudalint::runtime {
namespace {

using Ending = Outcome::Ending;

constexpr const char *Ptx = R"(
.entry _ZN12_GLOBAL__N_14scanILj4EEEvPfi(.param .u64 p0, .param .u32 p1) {
  .loc 1 7 3
  .loc 1 9 3
  .loc 2 518 5, function_name $L__info_string0, inlined_at 1 9 3
  .loc 2 60 1, function_name $L__info_string1, inlined_at 2 518 5
  ret;
}
.file 1 "/my project/k.cu"
.file 2 "/cuda/block.cuh"
)";

constexpr const char *GoodReport = R"({"version": 1, "files": [], "findings": [
  {"check": "cuda-jit-log", "path": "a.cpp", "line": 1, "column": 1, "archs": [], "notes": []},
  {"check": "cuda-kernel-shared-race", "path": "src/k.cu", "line": 9, "column": 3,
   "archs": ["sm_75"], "notes": [{"path": "src/k.cu", "line": 7}],
   "witness": {"source": "src/k.cu", "kernel": "scan<4>", "symbol": "", "hazard": "race",
     "grid": [1, 1, 1], "block": [64, 1, 1], "shared_bytes": 0,
     "arguments": [{"kind": "buffer"}, {"kind": "integer", "value": -3}]}}]})";

constexpr const char *Silence = "========= ERROR SUMMARY: 0 errors\n";

Finding claim() { return readLintReport(GoodReport, "r").Findings.at(0); }

Kernel kernelTaking(std::vector<std::string> Types = {"float*", "int"}) {
  return Compiled{{{{75}, {Ptx}}},
                  {{"void (anonymous namespace)::scan<4u>(float*, int)",
                    {std::move(Types), {"out", "n"}}}}}
      .kernels()
      .at(0);
}

std::string whyNot(const Witness &Run, const Kernel &Subject = kernelTaking()) {
  return refusalOf([&] { launchOf(Run, Subject); });
}

std::string raceOf(const std::string &Write, const std::string &Read) {
  return "========= COMPUTE-SANITIZER\n"
         "========= Warning: Race reported between Write access at a::f(int "
         "*)+0xe0 in " +
         Write + "\n=========     and Read access at a::f(int *)+0xf0 in " +
         Read +
         " [256 hazards]\n========= \n"
         "========= RACECHECK SUMMARY: 1 hazard displayed (0 errors, 1 "
         "warning)\n";
}

std::string overrun(const std::string &Nearest) {
  return "========= Invalid __global__ write of size 4 bytes\n"
         "=========     at f(int *)+0x80 in k.cu:9\n"
         "=========     by thread (1,0,0) in block (0,0,0)\n"
         "=========     Access to 0x7f2a989ffffc is out of bounds\n"
         "=========     and is " +
         Nearest + " bytes\n";
}

Status judge(const std::string &Log, const Finding &Claim = claim(),
             Ending End = Ending::Finished) {
  return judgeFinding(Claim, launchOf(*Claim.Run, kernelTaking()), {{End}, Log},
                      Ptx)
      .Is;
}

WitnessRuns wrote(float Value, bool Varies = false) {
  Outcome Result{.End = Ending::Finished,
                 .Buffers = {{.End = 1, .Varies = Varies}}};
  appendElement(Result.Buffers[0].Bytes, Element::F32, Value);
  return {{Result, Silence}, {.Outcomes = {Result}}};
}

FixVerdict judgeFixOf(const WitnessRuns &Before, const WitnessRuns &After,
                      Status Then = Status::Confirmed) {
  return judgeFix(claim(), launchOf(*claim().Run, kernelTaking()), Before, Then,
                  After);
}

TEST(LintReport, SurvivesDamage) {
  Kernel Subject = kernelTaking();
  std::mt19937 Random(1);
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Cause = refusalOf([&] {
      for (const Finding &Next :
           readLintReport(mutate(GoodReport, Random), "r").Findings)
        if (Next.Run)
          whyNot(*Next.Run, Subject);
    });
    ASSERT_TRUE(Cause.empty() || Cause.starts_with("r: ")) << Cause;
  }
}

TEST(Witness, FindsItsKernelUnderClangsName) {
  std::vector<Kernel> Kernels{kernelTaking()};
  for (const char *Name :
       {"scan<4>", "scan<4U>", "(anonymous namespace)::scan<4>", "scan"})
    EXPECT_TRUE(KernelName{Name}.findIn(Kernels)) << Name;
  for (const char *Name : {"scan<41>", "sca", "ops::scan<4>"})
    EXPECT_FALSE(KernelName{Name}.findIn(Kernels)) << Name;
  Kernels.push_back({"void scan<4u>(int*)"});
  EXPECT_FALSE(KernelName{"scan<4>"}.findIn(Kernels));
  EXPECT_EQ((KernelName{"scan<4>", "_Z4scanILj4EEvPi"}.findIn(Kernels)),
            &Kernels[1]);
}

TEST(Witness, GivesBuffersTheirStatedSize) {
  Witness Run = *claim().Run;
  EXPECT_EQ(launchOf(Run, kernelTaking({"float*", "Mode"})).Parameters[1],
            "\xFD\xFF\xFF\xFF");
  Run.Arguments[0].Elements = 5;
  EXPECT_EQ(launchOf(Run, kernelTaking({"float4*", "int"})).Buffers[0].bytes(),
            80U);
  Kernel OfStructs = kernelTaking({"Pixel*", "int"});
  EXPECT_EQ(whyNot(Run, OfStructs),
            "the size of an element of 'out' is unknown");
  Run.Arguments[0].ElementBytes = 3;
  EXPECT_EQ(launchOf(Run, OfStructs).Buffers[0].bytes(), 15U);
  Run.Arguments[0].Elements = 0;
  EXPECT_TRUE(launchOf(Run, OfStructs).Buffers.empty());
}

TEST(Witness, SaysWhyItCannotRun) {
  Witness Run = *claim().Run;
  EXPECT_EQ(whyNot(Run, kernelTaking({"float*", "unsigned int"})),
            "-3 does not fit 'n' of type u32");
  EXPECT_EQ(whyNot(Run, kernelTaking({"float**", "int"})),
            "'out' points to pointers");
  EXPECT_EQ(whyNot(Run, kernelTaking({"long", "int"})),
            "'out' is no pointer, unlike the witness's argument");
  Run.Arguments[1] = {};
  EXPECT_EQ(whyNot(Run, kernelTaking({"float*", "Shape"})),
            "the witness has no value for 'n' of type 'Shape'");
  Run.Arguments[0].Elements = size_t(1) << 62;
  EXPECT_TRUE(whyNot(Run).ends_with("may have 256 MiB"));
  Run.Arguments.pop_back();
  EXPECT_EQ(whyNot(Run), "it takes 2 arguments, and the witness has 1");
  Run.Grid = {1 << 20, 1, 1};
  EXPECT_TRUE(whyNot(Run).starts_with("the witness has 67108864 threads"));
}

TEST(Hazards, HaveTheFirstLineOfTheirFrames) {
  std::vector<Hazard> Found = readHazards(
      "========= Barrier error detected. Divergent thread(s) in block.\n"
      "=========     at __cuda_sm70_barrier_sync+0x10\n"
      "=========     by thread (0,0,0) in block (0,0,0)\n"
      "=========         Device Frame: f()+0x110 in a in b.cu:48\n"
      "========= Invalid __shared__ read of size 4 bytes\n"
      "=========     at 0x70 in /src/old.cu:12:f(int *)\n"
      "=========     Address 0x500 is out of bounds\n"
      "========= Invalid __global__ read of size 4 bytes\n"
      "=========     Access to 0x7f01 is misaligned\n");
  ASSERT_EQ(Found.size(), 2U);
  EXPECT_EQ(Found[0].Summary, "a barrier error at a in b.cu:48");
  EXPECT_EQ(Found[1].Summary, "a read out of bounds at old.cu:12");
  EXPECT_FALSE(Found[1].Nearest);
}

TEST(JudgeFinding, NeedsTheFindingsLines) {
  EXPECT_EQ(judge(raceOf("k.cu:2", "k.cu:9")), Status::Confirmed);
  EXPECT_EQ(judge(raceOf("k.cu:7", "k.cu:7")), Status::Confirmed);
  EXPECT_EQ(judge(raceOf("k.cu:7", "k.cu:8")), Status::NotReproduced);
  EXPECT_EQ(judge(raceOf("other.cu:7", "other.cu:9")), Status::NotReproduced);
  EXPECT_EQ(judge(raceOf("block.cuh:60", "block.cuh:60")), Status::Confirmed);
  EXPECT_EQ(judge(raceOf("block.cuh:61", "block.cuh:61")),
            Status::NotReproduced);
}

TEST(JudgeFinding, TakesSilenceOnlyFromAWholeRun) {
  EXPECT_EQ(judge(Silence), Status::NotReproduced);
  EXPECT_EQ(judge(Silence, claim(), Ending::TimedOut), Status::NotRunnable);
  EXPECT_EQ(judge("========= Error: Device not supported\n"),
            Status::NotRunnable);
}

TEST(JudgeFinding, BlamesNoGuessedSizeOnTheKernel) {
  std::string Guessed = " the nearest allocation at 0x7f00 of size 1,048,576";
  EXPECT_EQ(judge(overrun("1 bytes after" + Guessed)), Status::NotRunnable);
  EXPECT_EQ(judge(overrun("4 bytes before" + Guessed)), Status::Confirmed);
  EXPECT_EQ(judge(overrun("16,942,890 bytes before" + Guessed)),
            Status::NotRunnable);
  Finding Stated = claim();
  Stated.Run->Arguments[0].Elements = 1 << 18;
  EXPECT_EQ(judge(overrun("1 bytes after" + Guessed), Stated),
            Status::Confirmed);
}

TEST(JudgeFix, SaysWhatBecameOfTheOutput) {
  EXPECT_EQ(judgeFixOf(wrote(1), wrote(1)).Output, OutputChange::Same);
  EXPECT_EQ(judgeFixOf(wrote(1), wrote(2)).Output, OutputChange::Differs);
  EXPECT_EQ(judgeFixOf(wrote(1, true), wrote(2)).Output, OutputChange::Varies);
  WitnessRuns Other = wrote(1);
  Other.Checked = wrote(3).Checked;
  EXPECT_EQ(judgeFixOf(Other, wrote(2)).Output, OutputChange::Varies);
  Other.Plain.Outcomes[0] = {Ending::Crashed};
  EXPECT_EQ(judgeFixOf(Other, wrote(2)).Output, OutputChange::NotCompared);
}

TEST(JudgeFix, PassesOnlyWhatRemovesASeenHazard) {
  EXPECT_EQ(judgeFixOf(wrote(1), wrote(1)).Result.Is, Status::Passed);
  EXPECT_EQ(judgeFixOf(wrote(1), wrote(1), Status::NotReproduced).Result.Is,
            Status::NotReproduced);
  WitnessRuns Racy = wrote(1), Hung = Racy, Stray = Racy;
  Racy.Checked.Log = raceOf("k.cu:70", "k.cu:80");
  Hung.Checked.Result = {Ending::TimedOut};
  Stray.Plain.Outcomes[0].Buffers[0].Stray = -1;
  for (const WitnessRuns &After : {Racy, Hung, Stray})
    EXPECT_EQ(judgeFixOf(wrote(1), After).Result.Is, Status::Failed);
}

TEST(Report, ClearsNoFinding) {
  Report Result;
  std::vector<Trial> &Trials = Result.Trials.emplace();
  EXPECT_EQ(Result.exitStatus(), 0);
  Trials.push_back({.Result = {Status::NotReproduced}});
  EXPECT_EQ(Result.exitStatus(), 2);
  Trials[0].Result.Is = Status::Confirmed;
  EXPECT_EQ(Result.exitStatus(), 1);

  Result.TriesFixes = true;
  EXPECT_EQ(Result.exitStatus(), 2);
  Trials[0].Fix = {{Status::Passed}, OutputChange::Differs};
  EXPECT_EQ(Result.exitStatus(), 0);
  Result.Strict = true;
  EXPECT_EQ(Result.exitStatus(), 2);
  Trials[0].Fix->Result.Is = Status::Failed;
  EXPECT_EQ(Result.exitStatus(), 1);
}

} // namespace
} // namespace cudalint::runtime
