#include "tool/project/NvccCommand.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

using Strings = std::vector<std::string>;

CompileFlags parse(llvm::StringRef Line) {
  return llvm::cantFail(parseCommand(splitCommandLine(Line), "/nowhere"));
}

TEST(NvccCommand, ReadsCMake) {
  CompileFlags Flags =
      parse("ccache /opt/bin/nvcc -forward-unknown-to-host-compiler -DA=1 "
            "-Iinc -isystem=/lib/inc "
            "-std=c++20 "
            "\"--generate-code=arch=compute_120a,code=[compute_120a,sm_120a]\" "
            "-Xcompiler=-fPIC,-DHOST -x cu -rdc=true -c a.cpp -o a.o");
  EXPECT_EQ(Flags.Macros, (Strings{"-DA=1", "-DHOST"}));
  EXPECT_EQ(Flags.IncludeDirs,
            (std::vector<IncludeDir>{{"/nowhere/inc", IncludeDir::Angled},
                                     {"/lib/inc", IncludeDir::Library}}));
  EXPECT_EQ(Flags.Standard, "c++20");
  EXPECT_EQ(describeArchs(Flags.Targets), "sm_120a");
  EXPECT_EQ(Flags.Lang, Language::Cuda);
  EXPECT_TRUE(Flags.RelocatableDeviceCode);
  EXPECT_FALSE(Flags.RelaxedConstexpr);
}

TEST(NvccCommand, ReadsPyTorch) {
  CompileFlags Flags = parse(
      R"(nvcc --generate-dependencies-with-compile --dependency-output a.d -c -c a.cu )"
      R"(--expt-relaxed-constexpr --compiler-options ''"'"'-fPIC'"'"'' '-DABI="_gcc"' )"
      R"(-gencode=arch=compute_80,code=sm_80 -gencode arch=compute_90,code=compute_90)");
  EXPECT_EQ(Flags.Macros, Strings{"-DABI=\"_gcc\""});
  EXPECT_EQ(describeArchs(Flags.Targets), "sm_80 and sm_90");
  EXPECT_TRUE(Flags.RelaxedConstexpr);
}

TEST(NvccCommand, SplitsListsForNvccAlone) {
  EXPECT_EQ(parse("nvcc -DA,B=2").Macros, (Strings{"-DA", "-DB=2"}));
  EXPECT_EQ(parse("nvcc '-DA=1\\\\,2'").Macros, Strings{"-DA=1,2"});
  EXPECT_EQ(parse("g++ -DA=1,2").Macros, Strings{"-DA=1,2"});
}

TEST(NvccCommand, SpecificTargetAlsoBuildsThePlainOne) {
  EXPECT_EQ(describeArchs(parse("nvcc -arch=sm_90a").Targets),
            "sm_90 and sm_90a");
}

TEST(NvccCommand, LeavesOtherToolsOptionsAlone) {
  EXPECT_FALSE(parse("nvcc -Xptxas -G -Xlinker -Iother").DeviceDebug);
  EXPECT_TRUE(parse("nvcc -Xlinker -Iother").IncludeDirs.empty());
}

} // namespace
} // namespace cudalint
