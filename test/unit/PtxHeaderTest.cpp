#include "toolkit/PtxHeader.h"

#include <gtest/gtest.h>

#include <random>

namespace cudalint {
namespace {

constexpr int Rounds = 2000;

/// A module's beginning, and what the parser should make of it.
struct Sample {
  std::string Text;
  PtxHeader Expected;
};

class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {}

  int below(size_t Limit) { return static_cast<int>(Random() % Limit); }

  Sample header() {
    Sample Made{pick({"", "\xEF\xBB\xBF"})};
    PtxHeader &Header = Made.Expected;
    Header.Isa = Version{1 + below(12), below(10)};
    Header.Target =
        Arch{10 + below(130),
             std::array{Arch::Variant::Plain, Arch::Variant::Specific,
                        Arch::Variant::Family}[below(3)]};
    Made.Text += gap(0);
    Header.IsaOffset = Made.Text.size();
    Made.Text += ".version" + gap(1) + Header.Isa->str();
    Made.Text += gap(1);
    Header.TargetOffset = Made.Text.size();
    Made.Text += ".target" + gap(1);
    Made.Text += pick({"sm_", "compute_"}) + Header.Target->id();
    Made.Text += pick({"", "\r\n", ", debug\n", "\n.version 1.1\n"});
    return Made;
  }

private:
  std::string pick(std::initializer_list<const char *> Choices) {
    return Choices.begin()[below(Choices.size())];
  }

  std::string gap(int AtLeast) {
    std::string Text;
    for (int Left = AtLeast + below(4); Left > 0; --Left)
      Text += pick({" ", "\t", "\n", "\r\n", "// .version 1.0 /*\r\n", "//\n",
                    "/* .target sm_10 //\n*/", "/**/", "/*/ */"});
    return Text;
  }

  std::mt19937 Random;
};

TEST(PtxHeader, ReadsAnyLayout) {
  Generator Make(1);
  for (int Round = 0; Round < Rounds; ++Round) {
    auto [Text, Expected] = Make.header();
    PtxHeader Found = parsePtxHeader(Text);
    ASSERT_EQ(Found.Isa, Expected.Isa) << Text;
    ASSERT_EQ(Found.Target, Expected.Target) << Text;
    ASSERT_EQ(Found.IsaOffset, Expected.IsaOffset) << Text;
    ASSERT_EQ(Found.TargetOffset, Expected.TargetOffset) << Text;
  }
}

TEST(PtxHeader, PointsAtDirectivesInDamagedText) {
  Generator Make(2);
  int Survivors = 0;
  for (int Round = 0; Round < Rounds; ++Round) {
    std::string Text = Make.header().Text;
    Text[Make.below(Text.size())] = static_cast<char>(Make.below(256));
    Text.resize(Make.below(Text.size() + 1));
    PtxHeader Found = parsePtxHeader(Text);
    ASSERT_TRUE(!Found.Isa ||
                Text.substr(Found.IsaOffset).starts_with(".version"))
        << Text;
    ASSERT_TRUE(!Found.Target ||
                Text.substr(Found.TargetOffset).starts_with(".target"))
        << Text;
    Survivors += Found.Isa.has_value();
  }
  EXPECT_GT(Survivors, 0);
}

TEST(PtxHeader, FindsNothingInOtherText) {
  for (const char *Text :
       {"", "/* .version 8.0", "// .version 8.0", "x .version 8.0",
        ".version 8", ".version 8.", ".version 8.0.1", ".version %d.%d",
        ".versions 8.0", ".target 80", ".target sm_", ".target debug, sm_80"}) {
    PtxHeader Found = parsePtxHeader(Text);
    EXPECT_FALSE(Found.Isa || Found.Target) << Text;
  }
}

} // namespace
} // namespace cudalint
