// The doctor's rules, on machines that cannot be set up for a test, and its
// reader of compiled files.

#include "runtime-check/doctor/Rules.h"
#include "test/unit/Mutations.h"
#include "toolkit/Releases.h"

#include <gtest/gtest.h>

namespace cudalint::runtime {
namespace {

using enum Compiler::Kind;
using Lines = std::vector<std::string>;

Compiler tool(Compiler::Kind Is, Version Release, Lines UsedBy = {user::Path}) {
  return {.Is = Is,
          .Path = "tool",
          .UsedBy = std::move(UsedBy),
          .Release = Release,
          .Ptx = ptxOfRelease(Release),
          .Archs = archsOfRelease(Release)};
}

Machine machine(Version Driver, std::vector<Compiler> Tools = {}) {
  return {std::move(Tools),
          DriverFacts{Driver, ptxOfRelease(Driver)},
          {{.Capability = {80}}}};
}

Lines idsOf(const std::vector<Problem> &Problems) {
  Lines Ids;
  for (const Problem &Found : Problems)
    Ids.push_back((Found.IsError ? "error " : "warning ") + Found.Id);
  return Ids;
}

Lines mismatches(Version Driver, std::vector<Compiler> Tools) {
  return idsOf(findMismatches(machine(Driver, std::move(Tools))));
}

Diagnosis predict(Machine Other, const std::string &Bytes) {
  Other.IsDescribed = true;
  Diagnosis Result{Other, findDriverProblems(Other)};
  judgeLoading(readImage("a", Bytes), {}, Result);
  return Result;
}

TEST(Doctor, NewerPtxBreaksNvrtcButNotNvccWithinAMajorRelease) {
  EXPECT_EQ(mismatches({12, 4}, {tool(Nvrtc, {12, 4})}), Lines());
  EXPECT_EQ(mismatches({12, 2}, {tool(Nvrtc, {12, 4})}),
            Lines{"error ptx-newer-than-driver"});
  EXPECT_EQ(mismatches({12, 2}, {tool(Nvcc, {12, 4}), tool(Ptxas, {12, 4})}),
            Lines{"warning ptx-newer-than-driver"});
  EXPECT_EQ(mismatches({11, 8}, {tool(Nvcc, {12, 4}), tool(Ptxas, {12, 4})}),
            (Lines{"error ptx-newer-than-driver",
                   "error toolkit-newer-than-driver"}));
}

TEST(Doctor, ACompilerThatIsNotInUseOnlyWarns) {
  EXPECT_EQ(mismatches({12, 2}, {tool(Nvrtc, {13, 0}, {})}),
            Lines{"warning ptx-newer-than-driver"});
}

TEST(Doctor, APythonPackagesOwnCompilerIsNoMixture) {
  Compiler Newer = tool(Nvcc, {12, 4});
  EXPECT_EQ(mismatches({13, 0}, {Newer, tool(Nvrtc, {12, 1}, {user::Python})}),
            Lines());
  EXPECT_EQ(mismatches({13, 0}, {Newer, tool(Nvrtc, {12, 1}, {user::Loader})}),
            Lines{"warning mixed-toolkits"});
}

TEST(Doctor, AFailedTestKernelIsReportedOnceByItsCause) {
  Compiler Library = tool(Nvrtc, {12, 4});
  Library.Trials[{80}] = {LoadTrial::Rejected, "the driver's words"};
  EXPECT_EQ(mismatches({12, 4}, {Library}), Lines{"error test-kernel-failed"});
  std::vector<Problem> Found = findMismatches(machine({12, 2}, {Library}));
  ASSERT_EQ(idsOf(Found), Lines{"error ptx-newer-than-driver"});
  EXPECT_EQ(Found[0].Symptom, "the driver's words");
}

TEST(Doctor, NamesTheStubDriver) {
  std::vector<Problem> Found = findDriverProblems(
      {.Driver = DriverFacts{
           .Path = "libcuda.so", .Status = cu::StubLibrary, .Fault = "34"}});
  ASSERT_EQ(idsOf(Found), Lines{"error driver-unusable"});
  EXPECT_EQ(Found[0].Cause, "libcuda.so is the toolkit's stub, not the driver");
}

TEST(Doctor, ADriverThatHangsIsNoVerdict) {
  Diagnosis Result{machine({12, 4})};
  judgeLoading(readImage("a.ptx", ".version 7.0\n.target sm_80\n"),
               {{{{80}, {LoadTrial::Undecided, "timed out"}}}}, Result);
  EXPECT_EQ(Result.Files.at(0).Loads, std::nullopt);
  EXPECT_EQ(Result.exitStatus(), 2);
}

/// One entry with no payload: PTX 8.4 for sm_90.
std::string fatbin() {
  std::string Bytes("\x50\xED\x55\xBA\1\0\x10\0\x30", 9);
  Bytes.resize(16 + 48);
  for (auto [At, Value] :
       {std::pair(0, 1), {4, 48}, {24, 4}, {26, 8}, {28, 90}})
    Bytes[16 + At] = Value;
  return Bytes;
}

TEST(Doctor, ADamagedFatbinIsReadOrRefusedByName) {
  ASSERT_EQ(readImage("a", fatbin()).Parts.at(0).describe(),
            "PTX 8.4 for sm_90");
  std::mt19937 Random(6);
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Cause =
        refusalOf([&] { readImage("a", mutate(fatbin(), Random)); });
    ASSERT_TRUE(Cause.empty() || Cause.starts_with("cannot read 'a': "));
  }
}

TEST(Doctor, Cuda127IsADriverWithNoToolkit) {
  std::string Ptx = ".version 8.6 .target sm_80";
  EXPECT_EQ(predict(machine({12, 7}), Ptx).Files.at(0).Loads, true);
  Diagnosis Older = predict(machine({12, 6}, {tool(Ptxas, {12, 6})}), Ptx);
  EXPECT_TRUE(Older.Problems.at(0).Remedy.starts_with(
      "update the driver to one for CUDA 12.7 or newer"));
  EXPECT_TRUE(Older.Problems.at(1).Remedy.starts_with(
      "put a ptxas of CUDA 12.8 or newer"));
  EXPECT_TRUE(predict(machine({12, 7}), ".version 8.7 .target sm_80")
                  .Problems.at(0)
                  .Remedy.ends_with("with CUDA 12.6 or older"));
}

TEST(Doctor, AnOldPtxasIsAnErrorOnlyForTriton) {
  Compiler Old = tool(Ptxas, {11, 8});
  EXPECT_EQ(mismatches({13, 0}, {Old, tool(Nvrtc, {12, 4}, {user::Python})}),
            Lines{"warning ptx-newer-than-ptxas"});
  EXPECT_EQ(mismatches({13, 0}, {Old, tool(Ptxas, {12, 4}, {user::Triton})}),
            Lines{"error ptx-newer-than-ptxas"});
}

TEST(Doctor, ATargetThatNeverWasDoesNotLoad) {
  Machine Other = machine({12, 4});
  Other.Gpus = {{.Capability = {90}}};
  EXPECT_EQ(idsOf(predict(Other, ".version 8.0 .target sm_85").Problems),
            Lines{"error invalid-ptx"});
  EXPECT_EQ(predict(Other, ".version 8.0 .target sm_21").Files.at(0).Loads,
            true);
}

TEST(Doctor, AFatbinOfLtoIrAloneDoesNotLoad) {
  std::string Bytes = fatbin();
  Bytes[16] = 8;
  Machine Other = machine({12, 4});
  Other.Gpus.clear();
  EXPECT_EQ(idsOf(predict(Other, Bytes).Problems),
            Lines{"error no-code-for-gpu"});
}

TEST(Doctor, NothingShouldLoadWhereTheDriverFails) {
  std::string Ptx = ".version 6.3 .target sm_75";
  EXPECT_EQ(predict(machine({10, 2}), Ptx).Files.at(0).Loads, false);
  Diagnosis Real{{.Driver = DriverFacts{{12, 4}, {8, 4}}}};
  Real.Subject.Driver->Fault = "no GPU";
  judgeLoading(readImage("a", Ptx), {}, Real);
  EXPECT_EQ(Real.Files.at(0).Loads, std::nullopt);
}

} // namespace
} // namespace cudalint::runtime
