#include "support/OptionTable.h"
#include "support/Text.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

using Strings = std::vector<std::string>;

struct Sample : CommandLine {
  bool Fix = false;
  std::string Jobs, Archs, Format, Against;
  Strings Words;
};

Sample read(std::string_view Line) {
  const OptionTable<Sample> Table{
      {"--fix", "", &Sample::Fix},
      {"--jobs", "N", &Sample::Jobs, "", "-j"},
      {"--arch", "LIST", &Sample::Archs, "", "", true},
      {"--format", "text|json", &Sample::Format},
      {"--against", "REVISION|FILE", &Sample::Against},
      {"--word", "WORD", &Sample::Words}};
  return readOptions(Table, split(Line, " "), [](auto &) { return "; hint"; });
}

std::string complaintAbout(std::string_view Line) try {
  read(Line);
  return "";
} catch (const Refusal &Cause) {
  return Cause.what();
}

TEST(OptionTable, ReadsEverySpellingOfAValue) {
  for (const char *Line : {"--jobs=4", "--jobs 4", "-j4", "-j=4", "-j1 -j 4"})
    EXPECT_EQ(read(Line).Jobs, "4") << Line;
}

TEST(OptionTable, SortsTheWords) {
  Sample Given = read("a.cu --arch=75 --word --fix --word=a=b --arch 80 "
                      "--against=HEAD b.cu -- --fix c.cu");
  EXPECT_EQ(Given.Paths, (Strings{"a.cu", "b.cu"}));
  EXPECT_EQ(Given.Archs, "75,80");
  EXPECT_EQ(Given.Words, (Strings{"--fix", "a=b"}));
  EXPECT_EQ(Given.NvccFlags, (Strings{"--fix", "c.cu"}));
  EXPECT_TRUE(Given.has("--against"));
  EXPECT_FALSE(Given.Fix || Given.has("--fix"));
}

TEST(OptionTable, NamesEachMistake) {
  EXPECT_EQ(complaintAbout("--fixes=1"), "unknown option '--fixes'; hint");
  EXPECT_EQ(complaintAbout("-DA=1"), "unknown option '-DA'; hint");
  EXPECT_EQ(complaintAbout("-"), "unknown option '-'; hint");
  EXPECT_EQ(complaintAbout("--fix=1"), "--fix takes no value");
  EXPECT_EQ(complaintAbout("-j"), "--jobs needs a value: N");
  EXPECT_EQ(complaintAbout("--jobs= 4"), "--jobs needs a value: N");
  EXPECT_EQ(complaintAbout("--format=xml"),
            "unknown value 'xml' for --format; use text|json");
}

} // namespace
} // namespace cudalint
