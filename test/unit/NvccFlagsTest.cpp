#include "toolkit/NvccFlags.h"
#include "runtime-check/compile/Flags.h"
#include "support/Refusal.h"
#include "support/Text.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

using Strings = std::vector<std::string>;

runtime::Flags forVerifier(std::string_view Line) {
  return runtime::Flags::parse(split(Line, " "));
}

TEST(NvccFlags, SynonymsReadAlike) {
  for (const char *Line :
       {"-Ia", "-I a", "-I=a", "--include-path a", "--include-path=a"}) {
    std::vector<NvccFlag> Flags = readNvccFlags(split(Line, " "));
    ASSERT_EQ(Flags.size(), 1U) << Line;
    EXPECT_EQ(Flags[0].spelling(), "-Ia");
    EXPECT_EQ(join(Flags[0].Written, " "), Line);
  }
  EXPECT_THROW(readNvccFlags(Strings{"-I"}), Refusal);
}

TEST(NvccFlags, ListsSplitAtBareCommas) {
  EXPECT_EQ(splitNvccList(R"(a,,b\,c,"d,e")"),
            (Strings{"a", "b,c", "\"d,e\""}));
  for (std::string Item : {"f(a,b)", "\"a,b\",c"})
    EXPECT_EQ(splitNvccList(escapeCommas(Item)), Strings{Item});
}

TEST(VerifierFlags, LeaveOutTargetsAndOutput) {
  runtime::Flags Parsed = forVerifier(
      "-gencode arch=compute_80,code=sm_80 -arch=sm_90a -arch native "
      "-code=sm_90a -x cu -MD -MF a.d -dc -o a.o -ccbin g++ -ftz true");
  EXPECT_EQ(describeArchs(Parsed.Targets), "sm_80 and sm_90a");
  EXPECT_EQ(join(Parsed.forNvcc(), " "), "-rdc=true -ccbin g++ -ftz true");
  EXPECT_THROW(forVerifier("-arch=volta"), Refusal);
}

TEST(VerifierFlags, AreSpeltForEachCompiler) {
  runtime::Flags Parsed =
      forVerifier(R"(-I a,"b,c" -isystem d -include e.h -D P=1\,2 -std c++20 )"
                  "-O3 --compiler-options -fPIC --extended-lambda");
  EXPECT_EQ(join(Parsed.forNvcc(), " "),
            R"(-Ia -I"b,c" -isystem=d --pre-include=e.h -DP=1\,2 -std=c++20 )"
            "-O3 -Xcompiler=-fPIC --extended-lambda");
  EXPECT_EQ(join(Parsed.forNvrtc(), " "),
            "-Ia -Ib,c -Id --pre-include=e.h -DP=1,2 -std=c++20");
}

} // namespace
} // namespace cudalint
