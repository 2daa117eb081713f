#include "toolkit/NvccFlags.h"
#include "runtime-check/compile/Flags.h"
#include "support/Refusal.h"
#include "support/Text.h"
#include "toolkit/Quoting.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

using Strings = std::vector<std::string>;

runtime::Flags forVerifier(std::string_view Line) {
  return runtime::Flags::parse(split(Line, " "), Toolkit{.Release = {13, 0}});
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

TEST(Quoting, ListsSplitAtBareCommas) {
  EXPECT_EQ(splitMacroList(R"(a,,b\,c,"d,e",f=\"g\")"),
            (Strings{"a", "b,c", "\"d,e\"", "f=\"g\""}));
  EXPECT_EQ(splitPathList(R"(a\,"b,c")"), (Strings{"a\\", "b,c"}));
  for (std::string Macro : {"f(a,b)", "\"a,b\",c", R"(s="\"\n$x")", "q='\"'"})
    EXPECT_EQ(splitMacroList(escapeMacro(Macro)), Strings{Macro});
}

TEST(Quoting, ShellKeepsBackslashesInQuotes) {
  EXPECT_EQ(splitCommandLine(R"(a\ b 'c\,d' "e\,f\"" '' g\,h)"),
            (Strings{"a b", "c\\,d", "e\\,f\"", "", "g,h"}));
}

TEST(VerifierFlags, LeaveOutTargetsAndOutput) {
  runtime::Flags Parsed = forVerifier(
      "-gencode arch=compute_80,code=sm_80 -arch native -arch=compute_90a "
      "-code=sm_90a -x cu -MD -MF a.d -dc -o a.o -ccbin g++ -ftz true");
  EXPECT_EQ(describeArchs(Parsed.Targets), "sm_80 and sm_90a");
  EXPECT_EQ(join(Parsed.forNvcc(), " "), "-ccbin g++ -ftz true -rdc=true");
  EXPECT_FALSE(Parsed.DeviceOnly);
  EXPECT_TRUE(forVerifier("--cubin").DeviceOnly);
  EXPECT_THROW(forVerifier("-arch=volta"), Refusal);
}

TEST(VerifierFlags, AreSpeltForEachCompiler) {
  runtime::Flags Parsed = forVerifier(
      R"(-I a,"b,c" -isystem d -include e.h -D P=1\,2,Q -std c++20 )"
      "-O3 --compiler-options -fPIC --extended-lambda");
  EXPECT_EQ(
      join(Parsed.forNvcc(), " "),
      R"(-Ia -I"b,c" -isystem=d --pre-include=e.h -D P=1\,2,Q -std c++20 )"
      "-O3 --compiler-options -fPIC --extended-lambda");
  EXPECT_EQ(join(Parsed.forNvrtc(), " "),
            "-Ia -Ib,c -Id --pre-include=e.h -DP=1,2 -DQ -std=c++20");
}

TEST(VerifierFlags, NvrtcGetsNoValueOfAnotherToolsFlag) {
  EXPECT_EQ(join(forVerifier("-Xcudafe --diag_suppress=177 -ccbin g++ -t 4 -g "
                             "-Werror all-warnings -lcuda -ftz true "
                             "--diag-suppress 177 -default-device")
                     .forNvrtc(),
                 " "),
            "-ftz=true --diag-suppress=177 -default-device");
}

} // namespace
} // namespace cudalint
