// SARIF 2.1.0.

#include "checks/Catalogue.h"
#include "tool/report/Formats.h"
#include "tool/report/Json.h"
#include "tool/report/Patch.h"
#include "tool/report/Repository.h"
#include "tool/report/Suppression.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {
namespace {

constexpr const char *RootId = "SRCROOT";

std::string toUri(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (unsigned char Byte : Path)
    Uri += isAlnum(Byte) || StringRef("/-._~").contains(Byte)
               ? std::string(1, Byte)
               : "%" + utohexstr(Byte, /*LowerCase=*/false, 2);
  return Uri;
}

/// Square brackets would make a link, and braces a placeholder.
Json message(StringRef Text) {
  auto Spell = [](char Sign) {
    return std::string{Sign == '[' || Sign == ']' ? '\\' : Sign, Sign};
  };
  return {{"text", escape(toUtf8(Text), "[]{}", Spell)}};
}

/// The report's files.
struct Artifacts {
  const SourceLines &Texts;
  Repository Tree;
};

Json artifact(const std::string &Path, const Artifacts &Sources) {
  std::string Shown = Sources.Tree.pathOf(Path);
  Json Place{{"uri", toUri(Shown)}};
  if (!Shown.starts_with('/'))
    Place["uriBaseId"] = RootId;
  return Place;
}

size_t codePointColumn(const std::string &Path, Position At,
                       const Artifacts &Sources) {
  StringRef Line = Sources.Texts.line(Path, At.Line);
  // Shards may be merged where the sources are not.
  if (Line.empty() || At.Column == 0)
    return std::max(At.Column, 1U);
  std::string Before = toUtf8(Line.take_front(At.Column - 1));
  return 1 + count_if(Before, [](char Byte) { return (Byte & 0xC0) != 0x80; });
}

/// The region runs from \p Where to \p End, if that lies after it, and else to
/// the end of the line. GitHub wants both ends.
Json place(const Location &Where, const Artifacts &Sources, Position End = {}) {
  Position Begin{std::max(Where.Line, 1U), Where.Column};
  if (End <= Begin)
    End = {Begin.Line,
           std::max<unsigned>(
               Begin.Column,
               Sources.Texts.line(Where.Path, Begin.Line).size() + 1)};
  Json Region{{"startLine", Begin.Line},
              {"startColumn", codePointColumn(Where.Path, Begin, Sources)},
              {"endLine", End.Line},
              {"endColumn", codePointColumn(Where.Path, End, Sources)}};
  return {{"physicalLocation",
           {{"artifactLocation", artifact(Where.Path, Sources)},
            {"region", Region}}}};
}

Json describe(const Fix &Change, const Artifacts &Sources) {
  Json Replacements = Json::array();
  for (const Edit &Part : editsFor(Change, Sources.Texts.Files))
    Replacements.push_back(
        {{"deletedRegion",
          {{"byteOffset", Part.Offset}, {"byteLength", Part.Length}}},
         {"insertedContent", {{"text", toUtf8(Part.Text)}}}});
  return {{"description", message(Change.Title)},
          {"artifactChanges",
           Json::array(
               {{{"artifactLocation", artifact(Change.Edits[0].Path, Sources)},
                 {"replacements", Replacements}}})},
          {"properties", {{"safe", Change.Safe}}}};
}

Json describe(const Finding &Fault, const Artifacts &Sources) {
  Json Result{{"ruleId", Fault.Check},
              {"level", nameOf(Fault.Level)},
              {"message", message(Fault.text())},
              {"locations",
               Json::array({place(Fault.Where, Sources, Fault.Range.End)})},
              {"partialFingerprints", {{"cudalint/v1", Fault.Fingerprint}}},
              {"properties", {{"archs", archNames(Fault.Archs)}}}};
  int Id = 0;
  for (const Note &Extra : Fault.Notes) {
    Json Related =
        Extra.Where.Path.empty() ? Json::object() : place(Extra.Where, Sources);
    Related.update({{"id", ++Id}, {"message", message(Extra.Message)}});
    Result["relatedLocations"].push_back(Related);
  }
  for (const Fix &Change : Fault.Fixes)
    Result["fixes"].push_back(describe(Change, Sources));
  return Result;
}

Json rules() {
  Json Rules = Json::array();
  for (std::span<const Check> Group : {allChecks(), commentChecks()})
    for (const Check &Entry : Group)
      Rules.push_back(
          {{"id", Entry.Name},
           {"shortDescription", {{"text", Entry.summary()}}},
           {"fullDescription", {{"text", Entry.summary()}}},
           {"help", {{"text", Entry.Page}, {"markdown", Entry.Page}}},
           {"defaultConfiguration", {{"level", nameOf(Entry.Level)}}}});
  return Rules;
}

} // namespace

void writeSarif(const Report &Outcome, raw_ostream &Out) {
  Artifacts Sources{Outcome.Texts, Repository(Outcome)};
  Json Results = Json::array(), Notifications = Json::array();
  for (const Finding &Fault : Outcome.Findings)
    Results.push_back(describe(Fault, Sources));
  for (const FileStatus &File : Outcome.Files)
    for (const Reason &Why : File.Reasons)
      Notifications.push_back(
          {{"level", File.State == Status::Failed ? "error" : "warning"},
           {"message", message(Why.Text)},
           {"locations", Json::array({place({File.Path, 1, 1}, Sources)})}});
  Json Run{{"tool",
            {{"driver",
              {{"name", "cudalint"},
               {"version", CUDALINT_VERSION},
               {"rules", rules()}}}}},
           {"originalUriBaseIds",
            {{RootId,
              {{"uri",
                toUri(StringRef(Sources.Tree.Root).rtrim('/').str() + "/")}}}}},
           {"columnKind", "unicodeCodePoints"},
           {"invocations",
            Json::array(
                {{{"executionSuccessful", Outcome.count(Status::Failed) == 0},
                  {"toolExecutionNotifications", Notifications}}})},
           {"results", Results}};
  Out << Json{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
              {"version", "2.1.0"},
              {"runs", Json::array({Run})}}
             .dump(2)
      << '\n';
}

} // namespace cudalint
