// GitHub's workflow commands, GitLab's code quality report, and JUnit XML.

#include "tool/report/Formats.h"
#include "tool/report/Json.h"
#include "tool/report/Repository.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

using PathSpeller = function_ref<std::string(StringRef)>;

static std::string placeOf(const Location &Where, PathSpeller Spell) {
  return Spell(Where.Path) + ":" + std::to_string(Where.Line) + ":" +
         std::to_string(Where.Column);
}

static std::string withNotes(const Finding &Fault, PathSpeller Spell) {
  std::string Text = toPrintable(Fault.text());
  for (const Note &Extra : Fault.Notes)
    Text += "\n" + toPrintable(placeOf(Extra.Where, Spell) +
                               ": note: " + Extra.Message);
  return Text;
}

static std::string escapeForGitHub(StringRef Text, StringRef Special) {
  return escape(toUtf8(Text), Special,
                [](char Sign) { return "%" + utohexstr(Sign, false, 2); });
}

static void annotate(raw_ostream &Out, const Repository &Tree, StringRef Level,
                     const Location &Where, StringRef Title, StringRef Text) {
  constexpr StringLiteral InProperty = "%\r\n:,", InMessage = "%\r\n";
  Out << "::" << Level
      << " file=" << escapeForGitHub(Tree.pathOf(Where.Path), InProperty);
  if (Where.Line)
    Out << ",line=" << Where.Line << ",col=" << Where.Column;
  Out << ",title=" << escapeForGitHub(Title, InProperty)
      << "::" << escapeForGitHub(Text, InMessage) << '\n';
}

void writeGitHub(const Report &Outcome, raw_ostream &Out) {
  Repository Tree(Outcome);
  for (const Finding &Fault : Outcome.Findings)
    annotate(Out, Tree, nameOf(Fault.Level), Fault.Where, Fault.Check,
             withNotes(Fault, std::bind_front(&Repository::pathOf, &Tree)));
  for (const FileStatus &File : Outcome.Files)
    if (File.State == Status::Failed)
      annotate(Out, Tree, "error", {File.Path}, "cudalint failed",
               File.joinReasons("\n"));
}

void writeGitLab(const Report &Outcome, raw_ostream &Out) {
  Repository Tree(Outcome);
  Json Issues = Json::array();
  for (const Finding &Fault : Outcome.Findings)
    Issues.push_back(
        {{"description", toUtf8(Fault.text())},
         {"check_name", Fault.Check},
         {"fingerprint", Fault.Fingerprint},
         {"severity", Fault.Level == Severity::Error ? "major" : "minor"},
         {"location",
          {{"path", toUtf8(Tree.pathOf(Fault.Where.Path))},
           {"lines", {{"begin", Fault.Where.Line}}}}}});
  Out << Issues.dump(2) << '\n';
}

/// XML has no way to hold most control characters, so they are spelt out.
static std::string escapeForXml(StringRef Text, bool KeepLines = false) {
  std::string Escaped;
  raw_string_ostream Out(Escaped);
  printHTMLEscaped(KeepLines ? toPrintableLines(Text) : toPrintable(Text), Out);
  return Escaped;
}

void writeJUnit(const Report &Outcome, raw_ostream &Out) {
  std::string Cases;
  size_t Count = 0;
  auto Add = [&](StringRef Path, const std::string &Name,
                 const std::string &Body) {
    ++Count;
    Cases += "    <testcase classname=\"" + escapeForXml(displayPath(Path)) +
             "\" name=\"" + escapeForXml(Name) + "\">" + Body + "</testcase>\n";
  };
  std::set<std::string> Faulty;
  for (const Finding &Fault : Outcome.Findings) {
    Faulty.insert(Fault.Where.Path);
    Add(Fault.Where.Path, Fault.Check + " " + placeOf(Fault.Where, displayPath),
        "<failure type=\"" + escapeForXml(Fault.Check) + "\" message=\"" +
            escapeForXml(Fault.text()) + "\">" +
            escapeForXml(withNotes(Fault, displayPath), true) + "</failure>");
  }
  for (const FileStatus &File : Outcome.Files) {
    std::string Why =
        " message=\"" + escapeForXml(File.joinReasons("; ")) + "\"/>";
    if (File.State != Status::Checked)
      Add(File.Path, nameOf(File.State).str(),
          (File.State == Status::Failed ? "<error" : "<skipped") + Why);
    else if (!Faulty.contains(File.Path))
      Add(File.Path, "checked", "");
  }
  Out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      << "  <testsuite name=\"cudalint\" tests=\"" << Count << "\" failures=\""
      << Outcome.Findings.size() << "\" errors=\""
      << Outcome.count(Status::Failed) << "\" skipped=\""
      << Outcome.count(Status::Partial) << "\">\n"
      << Cases << "  </testsuite>\n</testsuites>\n";
}

} // namespace cudalint
