// What a check is promised, shown with checks that exist only here.
#include "checks/CheckSet.h"
#include "analysis/Comparison.h"
#include "checks/Catalogue.h"
#include "checks/Matchers.h"
#include "test/unit/Snippet.h"
#include "tool/project/Selection.h"
#include "tool/project/SourceScan.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

using namespace clang::ast_matchers;

void matchCalls(Pass &P, Matchers &Find, Reporter &Out) {
  Find.on(callExpr().bind("call"), [&](const BoundNodes &Nodes) {
    const auto *Call = Nodes.getNodeAs<clang::CallExpr>("call");
    Out.report(P.site(Call->getExprLoc(), Call->getSourceRange()), "f", "call");
  });
}

void matchReturns(Pass &P, Matchers &Find, Reporter &Out) {
  Find.on(returnStmt().bind("return"), [&](const BoundNodes &Nodes) {
    const auto *Return = Nodes.getNodeAs<clang::Stmt>("return");
    Out.report(P.site(Return->getBeginLoc()), "", "return");
  });
}

const Check Calls{.Name = "calls", .RunsOn = Side::Host, .Match = matchCalls};
const Check Returns{.Name = "returns",
                    .Level = Severity::Warning,
                    .RunsOn = Side::Host,
                    .Match = matchReturns};

std::vector<std::string> findingsOf(std::vector<const Check *> Checks,
                                    Pass &P) {
  std::vector<Finding> Findings;
  CheckSet(std::move(Checks), Findings).run(P, /*IsOnlyPass=*/false);
  std::vector<std::string> Said;
  Said.reserve(Findings.size());
  for (const Finding &Fault : Findings)
    Said.push_back(Fault.Check + " " + std::to_string(Fault.Where.Line) + ":" +
                   std::to_string(Fault.Range.Begin.Column) + "-" +
                   std::to_string(Fault.Range.End.Column));
  return Said;
}

using Texts = std::vector<std::string>;

TEST(CheckSet, MatchersShareOneWalkOverTheUsersCode) {
  Snippet Code("#include <cstdlib>\nint f(int);\n"
               "int g() { f(1); return f(2); }");
  EXPECT_EQ(findingsOf({&Calls, &Returns}, Code.pass()),
            (Texts{"calls 3:11-15", "returns 3:17-23", "calls 3:24-28"}));
}

TEST(CheckSet, ARangeInAMacroIsTheMacrosUse) {
  Snippet Code("int f(int);\n#define TWICE(x) (1 + f(x) + 1)\n#define ID(x) x\n"
               "int a = TWICE(1), b = ID(2 + f(3)), c = ID(4 + TWICE(5));");
  EXPECT_EQ(findingsOf({&Calls}, Code.pass()),
            (Texts{"calls 4:9-17", "calls 4:30-34", "calls 4:48-56"}));
}

TEST(CheckSet, ChecksRunOnTheirSideAlone) {
  Check OnDevice = Calls;
  OnDevice.RunsOn = Side::Device;
  Snippet Code("int f(); int a = f();");
  EXPECT_EQ(findingsOf({&OnDevice}, Code.pass()), Texts{});

  Code.pass().Summary = {.Archs = {{80}}};
  std::vector<Finding> Findings;
  CheckSet({&Calls, &OnDevice}, Findings).run(Code.pass(), false);
  ASSERT_EQ(Findings.size(), 1U);
  EXPECT_EQ(Findings[0].Archs, ArchSet{{80}});
}

struct FunctionCount {
  explicit FunctionCount(Pass &P) : Count(P.userFunctions().size()) {}
  size_t Count;
};

const Check Counting{
    .Name = "counting",
    .KeepFacts = keepFacts<FunctionCount>,
    .Compare =
        [](const Comparison &File, Reporter &Out) {
          for (const PassSummary &Summary : File.Passes)
            Out.report({}, "",
                       std::to_string(Summary.facts<FunctionCount>().Count));
        },
    .NeedsSeveralPasses = true};

std::string compareCounts(const Texts &Passes) {
  std::vector<Finding> Findings;
  CheckSet Checks({&Counting}, Findings);
  Comparison File;
  for (const std::string &Text : Passes) {
    Snippet Code(Text,
                 {"-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib"});
    Checks.run(Code.pass(), Passes.size() == 1);
    File.Passes.push_back(Code.pass().Summary);
  }
  Checks.compare(File);
  std::string Counts;
  for (const Finding &Fault : Findings)
    Counts += Fault.Message;
  return Counts;
}

TEST(CheckSet, AChecksOwnFactsOutliveTheirTrees) {
  EXPECT_EQ(compareCounts({"void f() {}", "void f() {} void g() {}"}), "12");
  EXPECT_EQ(compareCounts({"void f() {}"}), "");
  EXPECT_THROW(PassSummary().facts<FunctionCount>(), std::out_of_range);
}

TEST(Pass, BuildsEachGraphOnce) {
  Snippet Code("int f(int x) { return x ? 1 : 2; }");
  const clang::FunctionDecl &Function = Code.function("f");
  const clang::CFG *Graph = Code.pass().cfg(&Function, Function.getBody());
  ASSERT_NE(Graph, nullptr);
  EXPECT_EQ(Code.pass().cfg(&Function, Function.getBody()), Graph);
  EXPECT_TRUE(Code.pass().gaveUp().empty());
}

TEST(Catalogue, EachCheckHasItsPageAndSomethingToRun) {
  EXPECT_EQ(allCheckNames().size(), allChecks().size());
  for (const Check &Entry : allChecks()) {
    SCOPED_TRACE(Entry.Name);
    EXPECT_TRUE(
        Entry.Page.starts_with("# " + std::string(Entry.Name) + "\n\n"));
    EXPECT_TRUE(Entry.summary().ends_with('.'));
    EXPECT_TRUE(Entry.Match || Entry.Run || Entry.Compare || Entry.RunOnPtx);
    // Otherwise it would be silent on C++ files, or never find a word.
    EXPECT_EQ(Entry.RunsOn == Side::Host || Entry.RunsOn == Side::All,
              !Entry.Words.empty() || Entry.FollowsReleases);
    for (llvm::StringRef Word : Entry.Words)
      EXPECT_TRUE(scanSource('"' + Word.upper() + '"')
                      .concerns({std::string(Entry.Name)}));
  }
}

TEST(Catalogue, WordsConcernTheirOwnChecks) {
  SourceScan Scan = scanSource("const char *Ptx = \".target sm_80\";");
  EXPECT_TRUE(Scan.concerns({"cuda-toolkit-mismatch"}));
  EXPECT_FALSE(Scan.concerns({"cuda-jit-error-log"}));
  EXPECT_FALSE(scanSource("int main() {}").concerns(allCheckNames()));
}

TEST(Catalogue, OnlyAPedanticGlobSelectsAPedanticCheck) {
  using Names = std::set<std::string>;
  const Names Known{"cuda-a", "cuda-pedantic-b"}, Default{"cuda-a"};
  auto Select = [&](llvm::StringRef List) {
    return cantFail(selectChecks(List, Known, Default));
  };
  EXPECT_EQ(Select("*"), Default);
  EXPECT_EQ(Select("cuda-*,cuda-p*"), Default);
  EXPECT_EQ(Select("cuda-*,cuda-pedantic-*"), Known);
  EXPECT_EQ(Select("cuda-pedantic-b,cuda-*"), Known);
  EXPECT_EQ(Select("cuda-pedantic-*,-*,cuda-a"), Default);
}

} // namespace
} // namespace cudalint
