#include "toolkit/Arch.h"
#include "toolkit/Releases.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

std::string nameOf(std::string_view Text) {
  std::optional<Arch> Target = Arch::parse(Text);
  return Target ? Target->name() : "invalid";
}

TEST(Arch, ReadsEverySpelling) {
  for (const char *Text :
       {"80", "sm_80", "compute_80", "8.0", "8.0+PTX", "80-real", "80-virtual"})
    EXPECT_EQ(nameOf(Text), "sm_80") << Text;
  EXPECT_EQ(nameOf("9.0a+PTX"), "sm_90a");
  EXPECT_EQ(nameOf("10.0f"), "sm_100f");
}

TEST(Arch, RefusesOtherText) {
  for (const char *Text :
       {"", "sm_", "8", "8.00", "80b", "-80", "a", "1e2", "99999999999"})
    EXPECT_EQ(nameOf(Text), "invalid") << Text;
}

TEST(Releases, KnowWhenArchitecturesCameAndWent) {
  EXPECT_FALSE(archsOfRelease({11, 7}).contains({89}));
  EXPECT_TRUE(archsOfRelease({11, 8}).contains({89}));
  EXPECT_TRUE(archsOfRelease({12, 9}).contains({70}));
  EXPECT_FALSE(archsOfRelease({13, 0}).contains({70}));
}

TEST(Releases, MapToPtx) {
  EXPECT_EQ(ptxOfRelease({11, 8}), (Version{7, 8}));
  EXPECT_EQ(ptxOfRelease({12, 6}), (Version{8, 5}));
  EXPECT_EQ(firstReleaseWithPtx({8, 0}), (Version{12, 0}));
  EXPECT_EQ(firstReleaseWithPtx({9, 9}), std::nullopt);
}

} // namespace
} // namespace cudalint
