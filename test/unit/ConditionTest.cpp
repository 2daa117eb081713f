#include "tool/passes/Condition.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

using namespace clang;

/// What is asked of a condition, as text that outlives the preprocessor.
struct Reading {
  /// The targets that take the branch, with "?" after each that cannot be told.
  std::string Takers, TakersIfQueriesHold;
  /// Each as its value, or as "value/divisor".
  std::string Thresholds;
  std::string Undefined, Names, Text;
  bool TestsArch = false, Compares = false;
  /// Clang's own answer, with no architecture's macro defined.
  bool TakenByClang = false;
};

std::string takers(const Condition &Test, bool Query) {
  std::vector<std::string> Takers;
  for (const char *Name : {"host", "75", "80", "90", "90a", "100f"}) {
    std::optional<bool> Taken = Test.evaluate(Arch::parse(Name), Query);
    if (Taken != false)
      Takers.push_back(Name + std::string(Taken ? "" : "?"));
  }
  return llvm::join(Takers, " ");
}

class Reader : public PPCallbacks {
public:
  Reader(Preprocessor &PP, Reading &Result) : PP(PP), Result(Result) {}

  void If(SourceLocation Keyword, SourceRange,
          ConditionValueKind Value) override {
    Condition Test = Condition::read(PP, Keyword, isArchMacro);
    ArchTest Described = Test.describe();
    std::vector<std::string> Thresholds, Undefined, Names;
    for (const Threshold &Limit : Described.Thresholds)
      Thresholds.push_back(
          std::to_string(Limit.Value) +
          (Limit.Divisor == 1 ? "" : "/" + std::to_string(Limit.Divisor)));
    for (const ArchTest::Word &Word : Described.Undefined)
      Undefined.push_back(Word.Text);
    for (const IdentifierInfo *Name : Test.names())
      Names.push_back(Name->getName().str());
    Result = {.Takers = takers(Test, false),
              .TakersIfQueriesHold = takers(Test, true),
              .Thresholds = llvm::join(Thresholds, " "),
              .Undefined = llvm::join(Undefined, " "),
              .Names = llvm::join(Names, " "),
              .Text = directiveText(PP, Keyword),
              .TestsArch = Test.hasOpenMacros(),
              .Compares = Described.Compares,
              .TakenByClang = Value == CVK_True};
  }

private:
  Preprocessor &PP;
  Reading &Result;
};

class ReadAction : public PreprocessOnlyAction {
public:
  explicit ReadAction(Reading &Result) : Result(Result) {}

private:
  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    // Some conditions are malformed on purpose.
    Compiler.getDiagnostics().setSuppressAllDiagnostics(true);
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<Reader>(PP, Result));
    return true;
  }

  Reading &Result;
};

Reading readIf(const std::string &Test, const std::string &Macros = "") {
  Reading Result{.Takers = "not read"};
  tooling::runToolOnCodeWithArgs(std::make_unique<ReadAction>(Result),
                                 Macros + "\n#if " + Test + "\n#endif\n",
                                 {"-std=gnu++20", "-nostdinc"});
  return Result;
}

std::string takersOf(const std::string &Test, const std::string &Macros = "") {
  return readIf(Test, Macros).Takers;
}

std::string repeated(const std::string &Text, unsigned Count) {
  return llvm::join(std::vector(Count, Text), "");
}

const char *const Everyone = "host 75 80 90 90a 100f";
const char *const Unknown = "host? 75? 80? 90? 90a? 100f?";

TEST(ConditionValue, FollowsEachTargetsMacros) {
  EXPECT_EQ(takersOf("__CUDA_ARCH__ >= 800"), "80 90 90a 100f");
  EXPECT_EQ(takersOf("__CUDA_ARCH__ < 800"), "host 75");
  EXPECT_EQ(takersOf("defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800"), "75");
  EXPECT_EQ(takersOf("!defined __CUDA_ARCH__"), "host");
  EXPECT_EQ(takersOf("defined(__CUDA_ARCH_FEAT_SM90_ALL)"), "90a");
  EXPECT_EQ(takersOf("__CUDA_ARCH_SPECIFIC__ == 900"), "90a");
  EXPECT_EQ(takersOf("__CUDA_ARCH_FAMILY_SPECIFIC__"), "90a 100f");
}

TEST(ConditionValue, IgnoresTheMacrosOfThePassThatReadsIt) {
  const char *Pass = "#define __CUDA_ARCH__ 900";
  EXPECT_EQ(takersOf("__CUDA_ARCH__ == 750", Pass), "75");
  EXPECT_EQ(takersOf("!defined(__CUDA_ARCH__)", Pass), "host");
}

TEST(ConditionValue, AgreesWithClangOnArithmetic) {
  for (const char *Test : {"1 + 2 * 3 == 7",
                           "(1 + 2) * 3 == 7",
                           "7 - 2 - 1 == 4",
                           "7 / 2 == 3",
                           "-7 % 4 == -3",
                           "1 << 2 + 1 == 8",
                           "-8 >> 1 == -4",
                           "6 & 3 == 2",
                           "(6 & 3 ^ 1 | 8) == 11",
                           "~0 == -1",
                           "+1 != 1",
                           "2 <= 2",
                           "2 > 2",
                           "1 || 0 && 0",
                           "0 ? 1 : 0 ? 1 : 0",
                           "1 ? 0 : 1 ? 1 : 1",
                           "0x10 == 16ULL && 010 == 8",
                           "true && !false",
                           "not 1 or 0",
                           "NEVER_DEFINED"}) {
    Reading Read = readIf(Test);
    EXPECT_EQ(Read.Takers, Read.TakenByClang ? Everyone : "") << Test;
  }
}

TEST(ConditionValue, CountsAQueryAsItIsTold) {
  Reading Read = readIf("__has_builtin(__builtin_trap) && __CUDA_ARCH__ > 900");
  EXPECT_EQ(Read.Takers, "");
  EXPECT_EQ(Read.TakersIfQueriesHold, "100f");
}

TEST(ConditionValue, IsUnknownWhereItIsMalformed) {
  for (const char *Test : {"", "1 +", "(1", "1)", "1 2", "1 ? 2", "1.5", "'a'",
                           "defined", "defined(A", "1 << 64", "1 = 1"})
    EXPECT_EQ(takersOf(Test), Unknown) << Test;
}

TEST(ConditionValue, IsUnknownOnlyForTheTargetThatDividesByZero) {
  EXPECT_EQ(takersOf("1600 / __CUDA_ARCH__ == 2"), "host? 75 80");
}

TEST(ConditionExpansion, FollowsMacrosToTheArchitecture) {
  const char *Macros = "#define ARCH __CUDA_ARCH__\n"
                       "#define AMPERE 800\n"
                       "#define AT_LEAST(n) (ARCH >= n)";
  Reading Read = readIf("AT_LEAST(AMPERE)", Macros);
  EXPECT_EQ(Read.Takers, "80 90 90a 100f");
  EXPECT_TRUE(Read.TestsArch);
  EXPECT_EQ(Read.Names, "AT_LEAST AMPERE ARCH __CUDA_ARCH__");
  EXPECT_FALSE(readIf("AMPERE > 1", Macros).TestsArch);
}

TEST(ConditionExpansion, LeavesTheOperandOfDefined) {
  const char *Macros = "#define ARCH __CUDA_ARCH__\n"
                       "#define ON_DEVICE defined(__CUDA_ARCH__)";
  EXPECT_EQ(takersOf("defined(ARCH)", Macros), Everyone);
  EXPECT_EQ(takersOf("!ON_DEVICE", Macros), "host");
}

TEST(ConditionExpansion, LeavesAFunctionLikeMacroWithNoArguments) {
  EXPECT_EQ(takersOf("ALWAYS", "#define ALWAYS() 1"), "");
  EXPECT_EQ(takersOf("ALWAYS()", "#define ALWAYS() 1"), Everyone);
}

TEST(ConditionExpansion, SplitsArgumentsAtOuterCommas) {
  const char *Macros = "#define SECOND(a, b, ...) b\n"
                       "#define REST(a, ...) SECOND(__VA_ARGS__)\n"
                       "#define MAYBE(...) SECOND(0, ##__VA_ARGS__, 900)";
  EXPECT_EQ(takersOf("__CUDA_ARCH__ == SECOND((1, 2), 750, 3)", Macros), "75");
  EXPECT_EQ(takersOf("__CUDA_ARCH__ == REST(1, 2, 800)", Macros), "80");
  EXPECT_EQ(takersOf("__CUDA_ARCH__ == MAYBE(800)", Macros), "80");
  EXPECT_EQ(takersOf("__CUDA_ARCH__ == MAYBE()", Macros), "90 90a");
}

TEST(ConditionExpansion, PastesNumbersAndNames) {
  const char *Macros = "#define IS(n) (__CUDA_ARCH__ == n##0)\n"
                       "#define HAS(f) defined(__CUDA_ARCH_FEAT_##f)\n"
                       "#define JOIN(a, b) a##b";
  EXPECT_EQ(takersOf("IS(75)", Macros), "75");
  EXPECT_EQ(takersOf("HAS(SM90_ALL)", Macros), "90a");
  EXPECT_EQ(takersOf("JOIN(, IS)(80)", Macros), "80");
}

TEST(ConditionExpansion, PastesOnToWhatWasPasted) {
  const char *Macros =
      "#define LIMIT(x) MIN_##x##_ARCH\n#define MIN_SM_ARCH 750";
  EXPECT_EQ(takersOf("__CUDA_ARCH__ == LIMIT(SM)", Macros), "75");
}

TEST(ConditionExpansion, CannotTellWhatThePastedArchitectureMakes) {
  Reading Read =
      readIf("JOIN(ON_, __CUDA_ARCH__)", "#define PASTE(a, b) a##b\n"
                                         "#define JOIN(a, b) PASTE(a, b)");
  EXPECT_EQ(Read.Takers, Unknown);
  EXPECT_TRUE(Read.TestsArch);
}

TEST(ConditionLimits, GiveUpOnDeepParentheses) {
  auto Nested = [](unsigned Depth) {
    return takersOf(repeated("(", Depth) + "1" + repeated(")", Depth));
  };
  EXPECT_EQ(Nested(Condition::MaxNesting - 1), Everyone);
  EXPECT_EQ(Nested(Condition::MaxNesting), Unknown);
}

TEST(ConditionLimits, GiveUpOnDeepMacros) {
  auto Nested = [](unsigned Depth) {
    return takersOf(repeated("SAME(", Depth) + "1" + repeated(")", Depth),
                    "#define SAME(x) x");
  };
  EXPECT_EQ(Nested(Condition::MaxNesting), Everyone);
  EXPECT_EQ(Nested(Condition::MaxNesting + 2), Unknown);
}

TEST(ConditionLimits, GiveUpOnAMacroThatNamesItself) {
  EXPECT_EQ(takersOf("AGAIN", "#define AGAIN AGAIN + 1"), Unknown);
}

TEST(ConditionThresholds, AreFoundOnEitherSide) {
  EXPECT_EQ(readIf("__CUDA_ARCH__ >= 80").Thresholds, "80");
  EXPECT_EQ(readIf("(700) < (__CUDA_ARCH__)").Thresholds, "700");
  EXPECT_EQ(readIf("__CUDA_ARCH__ > 700 && __CUDA_ARCH__ != 860").Thresholds,
            "700 860");
  EXPECT_EQ(readIf("__CUDA_ARCH__ < LIMIT", "#define LIMIT 900").Thresholds,
            "900");
}

TEST(ConditionThresholds, KeepTheirScale) {
  EXPECT_EQ(readIf("__CUDA_ARCH__ / 10 >= 80").Thresholds, "80/10");
  EXPECT_EQ(readIf("8 == (__CUDA_ARCH__ / 100)").Thresholds, "8/100");
}

TEST(ConditionThresholds, AreNotFoundInsideArithmetic) {
  for (const char *Test :
       {"__CUDA_ARCH__ >= 80 * 10", "__CUDA_ARCH__ >= (8 * 100)",
        "__CUDA_ARCH__ >= (80) * 10", "1 + __CUDA_ARCH__ > 80",
        "__CUDA_ARCH__ % 100 < 60", "__CUDA_ARCH__ / 7 > 80",
        "defined(__CUDA_ARCH__) > 0"})
    EXPECT_EQ(readIf(Test).Thresholds, "") << Test;
}

TEST(ConditionThresholds, TellArchitecturesApartOnlyAboveOne) {
  EXPECT_TRUE(readIf("__CUDA_ARCH__ >= 800").Compares);
  EXPECT_TRUE(readIf("defined(__CUDA_ARCH_FEAT_SM90_ALL)").Compares);
  EXPECT_FALSE(readIf("__CUDA_ARCH__ > 0").Compares);
  EXPECT_FALSE(readIf("defined(__CUDA_ARCH__)").Compares);
}

TEST(ConditionNames, AreUndefinedIfTheyNeverWereMacros) {
  EXPECT_EQ(readIf("__CUDA_ARCH >= 800 || defined(TYPO) || GONE || ON",
                   "#define ON 1\n#define GONE\n#undef GONE")
                .Undefined,
            "__CUDA_ARCH TYPO");
}

TEST(ConditionText, IsOneLineWithNoComments) {
  EXPECT_EQ(readIf("A /* why */ &&  \\\n  (B>1) // and how").Text,
            "A && (B>1)");
}

} // namespace
} // namespace cudalint
