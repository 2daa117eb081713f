#include "tool/passes/preamble/PreamblePlan.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

using Uses = std::vector<std::pair<const char *, unsigned>>;

NameTable tableOf(const Uses &Entries) {
  NameTable Table;
  for (auto [Name, Step] : Entries)
    Table.add(Name, Step);
  Table.sort();
  return Table;
}

MacroChange define(const std::string &Name) {
  return {Name, "#define " + Name + " 1"};
}

MacroChange undefine(const std::string &Name) {
  return {Name, "#undef " + Name};
}

/// The plan on one line: "#define A 1; <a.h> <b.h>".
std::string outline(const PreamblePlan &Plan) {
  std::string Text;
  for (const PreambleStep &Step : Plan) {
    for (const MacroChange &Change : Step.Macros)
      Text += Change.Text + "; ";
    Text += "<" + Step.Header + ">" + (&Step == &Plan.back() ? "" : " ");
  }
  return Text;
}

UserTrace threeIncludes() { return {.Headers = {"a.h", "b.h", "c.h"}}; }

TEST(NameTable, FindsTheFirstStepAfterAPosition) {
  NameTable Table = tableOf({{"A", 5}, {"B", 3}, {"A", 2}, {"C", MaxSteps}});
  EXPECT_EQ(Table.firstAfter("A", 0), 2U);
  EXPECT_EQ(Table.firstAfter("A", 1), 2U);
  EXPECT_EQ(Table.firstAfter("A", 2), 5U);
  EXPECT_EQ(Table.firstAfter("C", 0), MaxSteps);
}

TEST(NameTable, NeverGivesTheStepOfAnotherName) {
  NameTable Table = tableOf({{"A", 2}, {"B", 3}, {"C", 4}});
  for (const char *Name : {"A", "B", "C"})
    EXPECT_EQ(Table.firstAfter(Name, 4), NoStep) << Name;
  EXPECT_EQ(Table.firstAfter("D", 0), NoStep);
  EXPECT_EQ(NameTable().firstAfter("A", 0), NoStep);
}

TEST(PreamblePlan, LiftsEveryHeaderInOrder) {
  EXPECT_EQ(outline(planPreamble(threeIncludes(), {})), "<a.h> <b.h> <c.h>");
  EXPECT_TRUE(planPreamble({}, {}).empty());
}

TEST(PreamblePlan, KeepsToItsLimit) {
  EXPECT_EQ(outline(planPreamble(threeIncludes(), {}, 2)), "<a.h> <b.h>");
  EXPECT_TRUE(planPreamble(threeIncludes(), {}, 0).empty());
}

TEST(PreamblePlan, StopsBeforeAHeaderThatIncludesTheUsersCode) {
  EXPECT_EQ(outline(planPreamble(threeIncludes(), {.FirstUnfit = 2})), "<a.h>");
  EXPECT_TRUE(planPreamble(threeIncludes(), {.FirstUnfit = 1}).empty());
}

TEST(PreamblePlan, StopsBeforeAHeaderThatChangesANameUsedAboveIt) {
  LibraryTrace Libraries{.Changes = tableOf({{"LATE", 3}, {"MIDDLE", 2}})};
  UserTrace User = threeIncludes();
  User.FirstMentions = {{"LATE", 2}, {"OTHER", 0}};
  EXPECT_EQ(outline(planPreamble(User, Libraries)), "<a.h> <b.h>");
  User.FirstMentions.emplace_back("MIDDLE", 0);
  EXPECT_EQ(outline(planPreamble(User, Libraries)), "<a.h>");
}

TEST(PreamblePlan, GoesOnWhereANameIsUsedBelowItsLastChange) {
  UserTrace User = threeIncludes();
  User.FirstMentions = {{"NAME", 2}};
  EXPECT_EQ(outline(planPreamble(User, {.Changes = tableOf({{"NAME", 2}})})),
            "<a.h> <b.h> <c.h>");
  EXPECT_EQ(outline(planPreamble(
                User, {.Changes = tableOf({{"NAME", 2}, {"NAME", 3}})})),
            "<a.h> <b.h>");
}

TEST(PreamblePlan, PutsAMacroBeforeTheFirstLaterHeaderThatReadsIt) {
  UserTrace User = threeIncludes();
  User.Macros = {{define("FAST"), 1}};
  EXPECT_EQ(outline(planPreamble(
                User, {.Reads = tableOf({{"FAST", 1}, {"FAST", 3}})})),
            "<a.h> <b.h> #define FAST 1; <c.h>");
}

TEST(PreamblePlan, KeepsTheOrderOfChangesToAMacro) {
  UserTrace User = threeIncludes();
  User.Macros = {{define("N"), 0}, {undefine("N"), 1}, {define("N"), 2}};
  EXPECT_EQ(
      outline(planPreamble(User, {.Reads = tableOf({{"N", 1}, {"N", 3}})})),
      "#define N 1; <a.h> <b.h> #undef N; #define N 1; <c.h>");
}

TEST(PreamblePlan, IsTheSameWhateverMacrosNoLiftedHeaderReads) {
  LibraryTrace Libraries{.Reads = tableOf({{"FAST", 3}})};
  UserTrace User = threeIncludes();
  User.Macros = {{define("OWN"), 0}, {define("FAST"), 0}};
  EXPECT_EQ(planPreamble(User, Libraries, 2),
            planPreamble(threeIncludes(), Libraries, 2));
  EXPECT_NE(planPreamble(User, Libraries),
            planPreamble(threeIncludes(), Libraries));
}

TEST(PreamblePlan, ComparesStepsWithoutTheirLayers) {
  EXPECT_EQ((PreambleStep{.Header = "a.h", .EndsLayer = true}),
            PreambleStep{.Header = "a.h"});
  EXPECT_NE(PreambleStep{.Header = "a.h"}, PreambleStep{.Header = "b.h"});
}

TEST(PreambleSource, SavesEachMacroOnceAndPutsItBack) {
  PreamblePlan Plan{{{define("N")}, "a.h"}, {{undefine("N")}, "b.h"}};
  EXPECT_EQ(sourceOf(Plan, 0), R"(#pragma push_macro("N")
#define N 1
#include <a.h>
#undef N
#include <b.h>
#pragma pop_macro("N")
)");
}

TEST(PreambleSource, RepeatsTheMacrosOfEarlierLayersButNotTheirHeaders) {
  PreamblePlan Plan{{{define("N")}, "a.h"}, {{}, "b.h"}};
  EXPECT_EQ(sourceOf(Plan, 1), R"(#pragma push_macro("N")
#define N 1
#include <b.h>
#pragma pop_macro("N")
)");
}

} // namespace
} // namespace cudalint
