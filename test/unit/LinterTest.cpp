// The linter as a long-lived front end uses it: on text that is not a file, and
// again after changes.
#include "tool/linter/Linter.h"
#include "support/Process.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

using Texts = std::vector<std::string>;

constexpr const char *Clean = "__device__ void f() {}\n";
constexpr const char *Throws = "__device__ void f() { throw 1; }\n";

class LinterTest : public testing::Test {
protected:
  void SetUp() override {
    auto Probed = Platform::probe("", ownExecutable().string());
    if (!Probed)
      GTEST_SKIP() << toString(Probed.takeError());
    Machine = *Probed;
    create_directory(Folder / ".git");
    ProjectOptions Options = Machine.projectOptions();
    Options.Given.Archs = {{80}};
    Sources.emplace(Options);
    static const TemporaryFolder Preambles;
    Engine.emplace(Machine, *Sources,
                   LinterSettings{.Storage = {Preambles.path()}});
  }

  std::string path(const std::string &Name) {
    return resolvePath((Folder / Name).string());
  }

  void save(const std::string &Name, const std::string &Text) {
    create_directories((Folder / Name).parent_path());
    saveBytes(Folder / Name, Text);
    Engine->invalidate(path(Name));
  }

  void type(const std::string &Name, const std::string &Text) {
    Engine->setBuffer(std::make_shared<Source>(path(Name), Text));
  }

  /// Makes "literal" the text of the first string in \p Text.
  void embed(const std::string &Text, Dialect Compiler) {
    auto Outer = std::make_shared<Source>(path("outer.py"), Text);
    TextPieces Pieces;
    for (size_t At = Text.find('"') + 1; Text[At] != '"';
         At += Pieces.back().Length) {
      size_t Plain = Text.find_first_of("\\\"", At) - At;
      Pieces.push_back({Plain ? Text.substr(At, Plain) : "\n",
                        Outer->Path,
                        At,
                        Plain ? Plain : 2,
                        {{'\n', ""}}});
    }
    auto Inner = std::make_shared<Source>(
        path("literal"), Pieces, [&](const std::string &) { return Outer; });
    Inner->CompiledBy = std::move(Compiler);
    Engine->setBuffer(Outer);
    Engine->setBuffer(Inner);
  }

  /// The places of the findings, and the reasons.
  Texts lint(const std::string &Name) {
    Last = Engine->lint({path(Name)});
    Texts Said;
    for (const Finding &Fault : Last.Outcome.Findings)
      Said.push_back(relativePath(Fault.Where.Path, path("")) + ":" +
                     std::to_string(Fault.Where.Line) + ":" +
                     std::to_string(Fault.Where.Column));
    for (const Reason &Why : Last.Outcome.Files.at(0).Reasons)
      Said.push_back(Why.Text);
    return Said;
  }

  bool wasParsed(const std::string &Name) {
    return Last.Results.at(path(Name)).Trace.at(0).starts_with("pass for");
  }

  TemporaryFolder Folder;
  Platform Machine;
  std::optional<Project> Sources;
  std::optional<Linter> Engine;
  LintRun Last;
};

TEST_F(LinterTest, ABufferHidesItsFileAndKeepsItsCachedResult) {
  save("a.cu", Clean);
  EXPECT_EQ(lint("a.cu"), Texts{});
  type("a.cu", Throws);
  EXPECT_EQ(lint("a.cu"), Texts{"a.cu:1:23"});
  EXPECT_TRUE(wasParsed("a.cu"));
  EXPECT_EQ(lint("a.cu"), Texts{"a.cu:1:23"});
  EXPECT_FALSE(wasParsed("a.cu"));

  Engine->dropBuffer(path("a.cu"));
  EXPECT_EQ(lint("a.cu"), Texts{});
  EXPECT_FALSE(wasParsed("a.cu"));
  save("a.cu", Throws);
  EXPECT_EQ(lint("a.cu"), Texts{"a.cu:1:23"});
  EXPECT_FALSE(wasParsed("a.cu"));
}

TEST_F(LinterTest, TheIncludeGraphFindsAHeaderThatWasNeverSaved) {
  save("src/a.cu", "#include <new.cuh>\n");
  save("include/other.h", "");
  ASSERT_EQ(lint("src/a.cu").size(), 1U);
  EXPECT_EQ(Last.Outcome.Files[0].Reasons.at(0).Kind,
            ReasonKind::MissingHeader);
  type("include/new.cuh", Throws);
  EXPECT_EQ(lint("src/a.cu"), Texts{"include/new.cuh:1:23"});
  type("include/new.cuh", "// NOLINTNEXTLINE\n" + std::string(Throws));
  EXPECT_EQ(lint("src/a.cu"), Texts{});
}

TEST_F(LinterTest, ALinkLeadsToTheBuffer) {
  save("real/b.cuh", Clean);
  create_directory_symlink(Folder / "real", Folder / "link");
  save("a.cu", "#include \"link/../link/b.cuh\"\n");
  type("real/b.cuh", Throws);
  EXPECT_EQ(lint("a.cu"), Texts{"real/b.cuh:1:23"});
  save("a.cu", "#include \"link/unsaved.cuh\"\n");
  type("real/unsaved.cuh", Throws);
  EXPECT_EQ(lint("a.cu"), Texts{"real/unsaved.cuh:1:23"});
}

TEST_F(LinterTest, FollowsChangesToConfigurationAndDatabase) {
  save("a.cu", "#if A + B == 2\n" + std::string(Throws) +
                   "#endif\n__device__ void always() {}\n");
  EXPECT_EQ(lint("a.cu"), Texts{});
  auto Command = [&](const std::string &Flag) {
    save("compile_commands.json",
         R"([{"directory": ".", "file": "a.cu", "command": "nvcc )" + Flag +
             "\"}]");
  };
  save(".cudalint.yaml", "defines: [A]\n");
  Command("-DB");
  EXPECT_EQ(lint("a.cu"), Texts{"a.cu:2:23"});
  Command("-DB=0");
  EXPECT_EQ(lint("a.cu"), Texts{});
  type(".cudalint.yaml", "defines: [A=2]\n");
  EXPECT_EQ(lint("a.cu"), Texts{"a.cu:2:23"});
}

TEST_F(LinterTest, AnEditCanMakeAFileWorthParsing) {
  save("a.cpp", "int x;\n");
  EXPECT_EQ(lint("a.cpp"), Texts{});
  type("a.cpp", "auto x = \".version 6.0\\n.target sm_90\\n\";\n");
  EXPECT_EQ(lint("a.cpp").size(), 1U);
  EXPECT_EQ(Last.Outcome.Findings.at(0).Check, "cuda-toolkit-mismatch");
}

TEST_F(LinterTest, FindingsInAStringStandInTheOuterText) {
  const std::string Line = R"(k = "__device__ void f() {\n  throw 1;\n}\n")";
  embed(Line, Dialect::nvcc());
  ASSERT_EQ(lint("literal"), Texts{"outer.py:1:31"});
  EXPECT_EQ(Last.Outcome.Findings[0].Range, (TextRange{{1, 31}, {1, 38}}));
  // The trap has line breaks, which this string cannot take.
  EXPECT_TRUE(Last.Outcome.Findings[0].Fixes.empty());

  // The same text from another place is another result.
  embed("\n" + Line, Dialect::nvcc());
  EXPECT_EQ(lint("literal"), Texts{"outer.py:2:31"});
  embed(Line + " # NOLINT", Dialect::nvcc());
  EXPECT_EQ(lint("literal"), Texts{});
}

TEST_F(LinterTest, FixesAndReasonsInAStringStandInTheOuterText) {
  const std::string Text =
      "\n\n"
      R"(k = "int x = y;\n#if __CUDA_ARCH__ > 80\n#endif")";
  embed(Text, Dialect::nvcc());
  Texts Said = lint("literal");
  ASSERT_EQ(Said.size(), 2U);
  EXPECT_NE(Said[1].find("outer.py:3: "), std::string::npos) << Said[1];
  const Edit &Change = Last.Outcome.Findings.at(0).Fixes.at(0).Edits.at(0);
  EXPECT_EQ(Change.Path, path("outer.py"));
  EXPECT_EQ(Change.Offset, Text.find("80"));
}

TEST_F(LinterTest, TheDialectSetsMacrosPreludeAndPasses) {
  const std::string Text =
      R"(k = "#ifndef __CUDA_ARCH__\nhost_only\n#endif\n)"
      R"(#ifdef OTHER\n__device__ real f() { throw 1; }\n#endif")";
  embed(Text, Dialect::nvcc());
  lint("literal");
  EXPECT_TRUE(Last.Outcome.Findings.empty());
  EXPECT_EQ(Last.Outcome.Files[0].State, Status::Partial);

  Dialect Other = Dialect::nvcc();
  Other.Macros.emplace_back("-DOTHER");
  Other.Prelude += "typedef float real;\n";
  Other.HasHostPass = false;
  embed(Text, Other);
  EXPECT_EQ(lint("literal"),
            Texts{"outer.py:1:" + std::to_string(Text.find("throw") + 1)});
}

TEST_F(LinterTest, PassesAreComparedThoughAllAreTurnedDown) {
  Dialect NoHost = Dialect::nvcc();
  NoHost.HasHostPass = false;
  embed(R"(k = "#if __CUDA_ARCH__ < 900\n#error too old\n#endif")", NoHost);
  lint("literal");
  ASSERT_EQ(Last.Outcome.Findings.size(), 1U);
  EXPECT_EQ(Last.Outcome.Findings[0].Check, "cuda-device-arch-feature");
}

// A host constructor and the host variable that it copies.
TEST_F(LinterTest, FaultsWithOneRangeAreOneFinding) {
  save("a.cu", "struct S { S(); S(const S &); } s;\n__device__ void use(S);\n"
               "__global__ void k() { use(s); }\n");
  EXPECT_EQ(lint("a.cu"), Texts{"a.cu:3:27"});
}

} // namespace
} // namespace cudalint
