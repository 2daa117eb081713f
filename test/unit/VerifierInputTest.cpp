// What the verifier reads: PTX, specs, plans and .npy files.

#include "runtime-check/cli/Options.h"
#include "runtime-check/kernel/Guess.h"
#include "runtime-check/plan/Plan.h"
#include "runtime-check/spec/Spec.h"
#include "test/unit/Mutations.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>

namespace cudalint::runtime {
namespace {

constexpr int Rounds = 2000;

constexpr const char *Ptx = R"(.version 7.0
.target sm_75
.const .align 4 .b8 table[8] = {1, 2};
.extern .shared .b8 tile[];
.func helper() { mov.u32 %r1, %tid.y; ld.const.u32 %r2, [table]; ret; }
.visible .entry _Z4fillPfi(.param .u64 p0, .param .u32 p1) .maxntid 16, 16 {
  .loc 1 7 0
  ld.param.u64 %rd1, [p0]; /* trap; */
  cvta.to.global.u64 %rd2, %rd1;
  call helper;
  @!%p1 bra $done;
  st.shared::cta.u32 [tile], 1;
  st.global.f32 [%rd2+4], %f1;
$done:
  ret;
}
.file 1 "my file.cu"
)";

constexpr const char *GoodSpec = R"({"version": 1, "kernels": [
  {"name": "fill", "grid": [2, 3], "block": 32, "tolerance": {"absolute": 0.5},
   "variables": [{"name": "table", "type": "i32", "count": 2, "min": 1, "max": 9}],
   "arguments": [{"data": [1, 2], "expect": "out.npy", "offset": 1}, -7]}]})";

std::string npy(const std::string &Dictionary, const std::string &Bytes) {
  std::string File("\x93NUMPY\1\0", 8);
  appendElement(File, Element::U16, Dictionary.size());
  return File + Dictionary + Bytes;
}

std::string npyOf(const std::string &Dtype, const std::string &Shape,
                  size_t Bytes) {
  return npy("{'descr': '" + Dtype +
                 "', 'fortran_order': False, 'shape': " + Shape + ", }\n",
             std::string(Bytes, '\0'));
}

Compiled compiled(const std::string &Text = Ptx) {
  return {{{{75}, {Text}}},
          {{"fill(float*, int)", {{"float*", "int"}, {"out", "n"}}}}};
}

Spec read(const std::string &Text) {
  static const std::vector<Kernel> Kernels = compiled().kernels();
  return readSpec(Text, "spec", Kernels,
                  [](const std::string &) { return npyOf("<f4", "(2,)", 8); });
}

Entry entryOf(const std::string &Body) {
  return readEntries(".entry k() {" + Body + "}").at(0);
}

TEST(Ptx, ShowsHowToLaunchAKernel) {
  std::vector<Entry> Entries = readEntries(Ptx);
  ASSERT_EQ(Entries.size(), 1U);
  const Entry &Fill = Entries[0];
  EXPECT_EQ(Fill.File + ":" + std::to_string(Fill.Line), "my file.cu:7");
  EXPECT_TRUE(Fill.Parameters.at(0).UsedAsAddress);
  EXPECT_EQ(Fill.Parameters.at(1).Bytes, 4U);
  EXPECT_EQ(Fill.AccessType, Element::F32);
  EXPECT_EQ(Fill.BlockRank, 2U);
  EXPECT_EQ(Fill.MaxThreads, 256U);
  EXPECT_EQ(Fill.Variables.at(0).Bytes, 8U);
  EXPECT_TRUE(Fill.UsesDynamicShared);
  EXPECT_FALSE(Fill.CanTrap);
}

TEST(Ptx, ShowsTrapsAndEndlessLoops) {
  EXPECT_TRUE(entryOf("trap; ret;").AlwaysTraps);
  EXPECT_TRUE(entryOf("@%p trap; ret;").CanTrap);
  EXPECT_FALSE(entryOf("@%p trap; ret;").AlwaysTraps);
  EXPECT_TRUE(entryOf("top: bra top; ret;").HasEndlessLoop);
  EXPECT_FALSE(entryOf("top: @%p bra top; ret;").HasEndlessLoop);
}

TEST(Ptx, DamagedTextStillGivesLaunchesThatFit) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < Rounds; ++Round)
    for (const Kernel &Found : compiled(mutate(Ptx, Random)).kernels())
      for (const Launch &Guess : guessLaunches(Found)) {
        ASSERT_EQ(Guess.Parameters.size(), Found.Parameters.size());
        for (const Buffer &Data : Guess.Buffers)
          ASSERT_TRUE(!Data.Symbol.empty() ||
                      Guess.Parameters.at(Data.Parameter).size() == 8);
      }
}

TEST(Ptx, HugeParametersAreRefused) {
  Compiled Huge = compiled(".entry k(.param .b64 p[2000000000]) { ret; }");
  EXPECT_NE(refusalOf([&] { Huge.kernels(); }).find("32764"),
            std::string::npos);
}

TEST(Spec, BecomesALaunch) {
  Launch Run = read(GoodSpec).at("fill(float*, int)").Launches.at(0);
  EXPECT_EQ(Run.shape(), "<<<2x3, 32>>>");
  EXPECT_EQ(elementAt(Run.Parameters.at(1), Element::I32, 0), -7);
  EXPECT_EQ(elementAt(Run.Buffers.at(0).initialBytes(2), Element::F32, 1), 2);
  EXPECT_EQ(Run.Buffers.at(0).Expected.size(), 8U);
  EXPECT_EQ(Run.Buffers.at(1).Symbol, "table");
}

TEST(Spec, ErrorsNameTheField) {
  const char *Cases[][3] = {
      {"\"version\": 1", "\"version\": 2",
       "version: this cudalint reads version 1"},
      {"\"fill\"", "\"fil\"",
       "kernels[0].name: no kernel 'fil'; the file has 'fill'"},
      {"\"grid\"", "\"gird\"", "kernels[0].gird: unknown field"},
      {"[2, 3]", "[2, 0]", "kernels[0].grid[1]: expected a whole number"},
      {"32,", "[64, 64],", "kernels[0].block: a block has at most 1024"},
      {"0.5", "-1", "kernels[0].tolerance.absolute: must not be negative"},
      {", -7", "", "kernels[0].arguments: 'fill' takes 2, not 1"},
      {"-7", "3000000000",
       "kernels[0].arguments[1]: 3000000000 is not a value"},
      {"[1, 2]", "[1]", "kernels[0].arguments[0].expect: has 2 elements"},
      {"\"count\": 2", "\"count\": 3",
       "kernels[0].variables[0]: 'table' has only 8"},
      {"]}]}", "]}", "parse error at line 4"}};
  for (auto [Old, New, Complaint] : Cases) {
    std::string Text = GoodSpec;
    Text.replace(Text.find(Old), std::strlen(Old), New);
    std::string Cause = refusalOf([&] { read(Text); });
    EXPECT_TRUE(Cause.starts_with(std::string("spec: ") + Complaint)) << Cause;
  }
  EXPECT_EQ(refusalOf([] { read(std::string(100000, '[')); }),
            "spec: nested more than 32 deep");
}

TEST(Spec, DraftCanBeRead) {
  EXPECT_EQ(
      read(draftSpec(compiled().kernels())).begin()->second.Launches.size(),
      1U);
}

TEST(Spec, DamagedTextIsReadOrRefusedByName) {
  std::mt19937 Random(2);
  for (int Round = 0; Round < Rounds; ++Round) {
    std::string Cause = refusalOf([&] { read(mutate(GoodSpec, Random)); });
    ASSERT_TRUE(Cause.empty() || Cause.starts_with("spec: ")) << Cause;
  }
}

TEST(Plan, KeepsAllBytes) {
  std::mt19937 Random(3);
  for (size_t Size = 0; Size < 50; ++Size) {
    std::string Bytes;
    while (Bytes.size() < Size)
      Bytes += static_cast<char>(Random());
    Plan Work{"a.cu", "nvcc", compiled(), compiled(),
              {},     "spec", GoodSpec,   {{"x.npy", Bytes}}};
    Plan Copy = readPlan(writePlan(Work), "plan");
    ASSERT_EQ(Copy.Files.at("x.npy"), Bytes);
    ASSERT_EQ(Copy.Before->Builds.at({75}).Image, Ptx);
    ASSERT_EQ(writePlan(Copy), writePlan(Work));
  }
}

TEST(Plan, DamagedTextIsReadOrRefusedByName) {
  std::mt19937 Random(4);
  std::string Text = writePlan({"a.cu", "nvcc", compiled()});
  for (int Round = 0; Round < Rounds; ++Round) {
    std::string Cause = refusalOf(
        [&] { readPlan(mutate(Text, Random), "plan").Current.kernels(); });
    ASSERT_TRUE(Cause.empty() || Cause.starts_with("plan: ")) << Cause;
  }
}

TEST(Npy, ReadsPlainArrays) {
  EXPECT_EQ(parseNpy(npyOf("<f2", "(2, 3)", 12)).Type, Element::F16);
  EXPECT_EQ(parseNpy(npyOf("|u1", "(5,)", 5)).Type, Element::U8);
  EXPECT_EQ(parseNpy(npyOf("<i8", "()", 8)).Bytes.size(), 8U);
}

TEST(Npy, SaysWhatIsWrong) {
  auto Cause = [](const std::string &File) {
    return refusalOf([&] { parseNpy(File); });
  };
  EXPECT_EQ(Cause("PK"), "it is not an .npy file");
  EXPECT_EQ(Cause(npyOf(">f4", "(1,)", 4)), "it is big-endian");
  EXPECT_EQ(Cause(npyOf("|O", "(1,)", 8)),
            "its dtype is not a plain number type");
  EXPECT_EQ(Cause(npyOf("<f4", "(3,)", 8)),
            "its size does not match its shape");
  EXPECT_EQ(Cause(npyOf("<f4", "(-1, -1)", 4)),
            "its shape is not a list of sizes");
  EXPECT_TRUE(Cause(npy("{'descr': '<f4', 'fortran_order': True}", ""))
                  .starts_with("it is in Fortran"));
}

TEST(Npy, DamagedFilesGiveWholeElementsOrARefusal) {
  std::mt19937 Random(5);
  for (int Round = 0; Round < Rounds; ++Round)
    refusalOf([&] {
      Array Read = parseNpy(mutate(npyOf("<f4", "(2, 3)", 24), Random));
      ASSERT_EQ(Read.Bytes.size() % sizeOf(Read.Type), 0U);
    });
}

TEST(Element, EveryShortFloatSurvivesARoundTrip) {
  for (Element Type : {Element::F16, Element::BF16})
    for (unsigned Bits = 0; Bits < 0x10000; ++Bits) {
      std::string Bytes, Again;
      appendElement(Bytes, Element::U16, Bits);
      Number Value = elementAt(Bytes, Type, 0);
      appendElement(Again, Type, Value);
      ASSERT_TRUE(std::isnan(Value) || Again == Bytes) << Bits;
    }
  EXPECT_EQ(elementAt("\x01\xC0", Element::F16, 0), -2.001953125);
}

TEST(Options, AValueIsNotReadAsAShortOption) {
  std::vector<std::string> Words{"--program", "--program-arg", "-j4", "-j2",
                                 "a.cu"};
  VerifyOptions Given = parseVerifyOptions(Words);
  EXPECT_EQ(Given.ProgramArguments, std::vector<std::string>{"-j4"});
  EXPECT_EQ(Given.Jobs, "2");
  Words = {"-j", "3", "-h"};
  Given = parseVerifyOptions(Words);
  EXPECT_EQ(Given.Jobs, "3");
  EXPECT_TRUE(Given.Help);
}

TEST(Guess, TheSmallestHasNoIntegerOfZero) {
  Compiled Side = compiled();
  Side.Prototypes.begin()->second.Names = {"out", "start"};
  std::vector<Launch> Guesses = guessLaunches(Side.kernels().at(0));
  EXPECT_EQ(elementAt(Guesses.front().Parameters.at(1), Element::I32, 0), 0);
  EXPECT_EQ(elementAt(Guesses.back().Parameters.at(1), Element::I32, 0), 1);
}

TEST(Guess, AVariableKeepsTheTypeThatPtxGivesIt) {
  std::vector<Kernel> Kernels = compiled(R"(
.global .align 4 .f32 total;
.global .align 4 .b8 totals[16];
.entry k() { st.global.f32 [total], %f1; st.global.f32 [totals], %f1; ret; })")
                                    .kernels();
  Spec Drafted = readSpec(draftSpec(Kernels), "spec", Kernels, {});
  for (const Launch &Run :
       {guessLaunches(Kernels.at(0)).at(0), Drafted.at("k").Launches.at(0)}) {
    const Buffer &Scalar = Run.Buffers.at(0), &Array = Run.Buffers.at(1);
    EXPECT_EQ(Scalar.Type, Element::F32);
    EXPECT_EQ(Scalar.Count, 1U);
    EXPECT_FALSE(Scalar.IsUntyped);
    EXPECT_EQ(Array.bytes(), 16U);
    EXPECT_TRUE(Array.IsUntyped);
  }
}

} // namespace
} // namespace cudalint::runtime
