#include "tool/project/NvccCommand.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

using Strings = std::vector<std::string>;

CompileFlags parse(llvm::StringRef Line) {
  return llvm::cantFail(parseCommand(splitCommandLine(Line), "/nowhere",
                                     Toolkit{.Release = {13, 0}}));
}

TEST(NvccCommand, ReadsCMake) {
  CompileFlags Flags =
      parse("ccache /opt/bin/nvcc -forward-unknown-to-host-compiler -DA=1 "
            "-Iinc -isystem=/lib/inc "
            "-std=c++20 "
            "\"--generate-code=arch=compute_120a,code=[compute_120a,sm_120a]\" "
            "-Xcompiler=-fPIC,-DHOST -x cu -rdc=true -c a.cpp -o a.o");
  EXPECT_EQ(Flags.Macros, (Strings{"-DHOST", "-DA=1"}));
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
  EXPECT_EQ(parse("nvcc '-DA=1\\,2'").Macros, Strings{"-DA=1,2"});
  EXPECT_EQ(parse("g++ -DA=1,2").Macros, Strings{"-DA=1,2"});
}

TEST(NvccCommand, ClangBuildsTheListedTargetsAlone) {
  EXPECT_EQ(describeArchs(parse("nvcc -arch=sm_90a").Targets),
            "sm_90 and sm_90a");
  EXPECT_EQ(describeArchs(parse("clang++ --offload-arch=sm_75,sm_80,sm_90a "
                                "--cuda-gpu-arch=sm_86 --no-offload-arch=sm_75")
                              .Targets),
            "sm_80, sm_86 and sm_90a");
  EXPECT_TRUE(parse("clang++ --offload-arch=sm_80 --no-offload-arch=all")
                  .Targets.empty());
}

TEST(NvccCommand, LaterFlagsEndTheCommand) {
  CompileFlags Flags =
      parse("nvcc -arch=sm_90a -gencode arch=compute_75,code=sm_75 "
            "-O3 --default-stream per-thread");
  llvm::cantFail(addNvccFlags(
      {FlagList{{"-arch=sm_80", "-O0", "--default-stream=legacy"}}},
      /*WithVariables=*/false, Flags, Toolkit()));
  EXPECT_EQ(describeArchs(Flags.Targets), "sm_75 and sm_80");
  EXPECT_EQ(describeArchs(Flags.CommandArchs), "sm_75 and sm_80");
  EXPECT_TRUE(Flags.HostFlags.empty() && Flags.Macros.empty());
}

TEST(NvccCommand, NvccsOwnFlagsGiveALauncherAway) {
  for (const char *Line : {"c++ -extended-lambda -arch=sm_80 -c a.cpp",
                           "g++ -gencode arch=compute_80,code=sm_80 a.cc",
                           "/kokkos/bin/nvcc_wrapper -c a.cpp"}) {
    EXPECT_EQ(parse(Line).Lang, Language::Cuda) << Line;
    EXPECT_FALSE(parse(Line).RelaxedConstexpr) << Line;
  }
  EXPECT_EQ(parse("c++ -arch=sm_80 -DP=1,2 a.cpp").Macros, Strings{"-DP=1,2"});
  for (const char *Line :
       {"nvcc -arch=sm_80 -c a.cpp", "cc -arch=sm_80 -c a.c",
        "c++ -arch x86_64 a.cpp", "icpc -restrict -xHost a.cpp",
        "clang++ -fopenmp --offload-arch=sm_80 -fgpu-rdc a.cpp"})
    EXPECT_FALSE(parse(Line).Lang) << Line;
}

TEST(NvccCommand, KeepsNoHostFlagThatLoadsOrWrites) {
  EXPECT_EQ(parse("g++ -fplugin=./a.so -fpass-plugin=a.so -B. -specs=a -mllvm "
                  "-march=x -fsanitize-ignorelist=a '-march=$(a)' -fPIC")
                .HostFlags,
            Strings{"-fPIC"});
}

TEST(NvccCommand, LeavesOtherToolsOptionsAlone) {
  EXPECT_FALSE(parse("nvcc -Xptxas -G -Xlinker -Iother").DeviceDebug);
  EXPECT_TRUE(parse("nvcc -Xlinker -Iother").IncludeDirs.empty());
}

} // namespace
} // namespace cudalint
