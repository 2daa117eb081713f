#include "tool/project/Paths.h"
#include "tool/report/Formats.h"
#include "tool/report/Patch.h"
#include "tool/report/SourceLines.h"

#include <nlohmann/json.hpp>

namespace cudalint {

using Json = nlohmann::ordered_json;

static Json placeOf(const Location &Where) {
  return {{"path", toUtf8(displayPath(Where.Path))},
          {"line", Where.Line},
          {"column", Where.Column}};
}

static Json describe(const Fix &Change) {
  Json Edits = Json::array();
  for (const Edit &Part : standaloneEdits(Change))
    Edits.push_back({{"path", toUtf8(displayPath(Part.Path))},
                     {"offset", Part.Offset},
                     {"length", Part.Length},
                     {"replacement", toUtf8(Part.Text)}});
  return {{"message", Change.Title}, {"safe", Change.Safe}, {"edits", Edits}};
}

static Json describe(const Finding &Fault) {
  Json Entry{{"check", Fault.Check}, {"severity", nameOf(Fault.Level)}};
  Entry.update(placeOf(Fault.Where));
  Entry["message"] = toUtf8(Fault.text());
  Entry["archs"] = archNames(Fault.Archs);
  Entry["notes"] = Json::array();
  for (const Note &Extra : Fault.Notes) {
    Entry["notes"].push_back(placeOf(Extra.Where));
    Entry["notes"].back()["message"] = toUtf8(Extra.Message);
  }
  Entry["fixes"] = Json::array();
  for (const Fix &Change : Fault.Fixes)
    Entry["fixes"].push_back(describe(Change));

  return Entry;
}

static Json describe(const FileStatus &File) {
  Json Reasons = Json::array();
  for (const std::string &Reason : File.Reasons)
    Reasons.push_back(toUtf8(Reason));
  return {{"path", toUtf8(displayPath(File.Path))},
          {"status", nameOf(File.State)},
          {"reasons", Reasons}};
}

void writeJson(const Report &Outcome, llvm::raw_ostream &Out) {
  Json Document{
      {"version", 1}, {"findings", Json::array()}, {"files", Json::array()}};
  for (const Finding &Fault : Outcome.Findings)
    Document["findings"].push_back(describe(Fault));
  for (const FileStatus &File : Outcome.Files)
    Document["files"].push_back(describe(File));
  Out << Document.dump(2) << '\n';
}

} // namespace cudalint
