// Properties of the linter's own small parsers, on seeded damage.
#include "analysis/device/InlinePtx.h"
#include "test/unit/Mutations.h"
#include "tool/passes/cache/Fields.h"
#include "tool/project/NvccCommand.h"
#include "tool/project/Selection.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

using runtime::mutate;

TEST(InlinePtx, StaysOneLineWithMatchingBraces) {
  const std::string Statement = "{ .reg .pred p; // note\n L%=: /* { */ @p "
                                "cp.async.ca.shared.global [%0], [%1], %2; }";
  const std::vector<AsmOperand> Operands{{'r'}, {'l'}, {'n', "16"}};
  EXPECT_NE(standalonePtx(Statement, Operands).find("], 16;"),
            std::string::npos);
  std::mt19937 Random(1);
  for (int Round = 0; Round < 5000; ++Round) {
    std::string Ptx = standalonePtx(mutate(Statement, Random), Operands);
    ASSERT_EQ(Ptx.find('\n'), std::string::npos) << Ptx;
    ASSERT_EQ(std::ranges::count(Ptx, '{'), std::ranges::count(Ptx, '}'))
        << Ptx;
  }
}

TEST(NvccCommand, GivesFlagsOrACauseForAnyLine) {
  std::mt19937 Random(2);
  for (int Round = 0; Round < 3000; ++Round) {
    std::string Line = mutate("nvcc -I\"a b\",c -DX=1 -gencode "
                              "arch=compute_90a,code=[sm_90a] -c k.cu",
                              Random);
    auto Flags = parseCommand(splitCommandLine(Line), "/nowhere",
                              Toolkit{.Release = {13, 0}});
    if (!Flags) {
      ASSERT_NE(toString(Flags.takeError()), "") << Line;
      continue;
    }
    for (const IncludeDir &Folder : Flags->IncludeDirs)
      ASSERT_TRUE(Folder.Path.starts_with("/")) << Line;
  }
}

TEST(ArchList, HasPyTorchsNames) {
  EXPECT_EQ(describeArchs(archsMentionedIn("Blackwell")),
            "sm_100, sm_103, sm_120 and sm_121");
  EXPECT_EQ(describeArchs(archsMentionedIn("Ampere+Tegra;Blackwell+Tegra Ada")),
            "sm_87, sm_89 and sm_110");
}

TEST(ArchList, NamesReadBack) {
  std::mt19937 Random(3);
  for (int Round = 0; Round < 3000; ++Round)
    for (const Arch &Target :
         archsMentionedIn(mutate("7.5;9.0a+PTX sm_100f,compute_120", Random)))
      ASSERT_EQ(Arch::parse(Target.name()), Target);
}

TEST(Encoding, ReadsBackWholeValuesOnly) {
  UnitResult Result{Status::Partial, {{"caf\xe9"}}};
  Result.Findings.push_back(
      {.Check = "check", .Where = {"a.cu", 3, 4}, .Archs = {{90}}});
  std::string Bytes = encode(Result);
  std::optional<UnitResult> Read = decode<UnitResult>(Bytes);
  ASSERT_TRUE(Read);
  EXPECT_EQ(Read->Reasons, Result.Reasons);
  EXPECT_EQ(Read->Findings.at(0).Where, Result.Findings[0].Where);
  EXPECT_EQ(Read->Findings.at(0).Archs, Result.Findings[0].Archs);
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(decode<UnitResult>(Bytes.substr(0, Size)));
}

} // namespace
} // namespace cudalint
