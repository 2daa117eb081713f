#include "tool/project/Discovery.h"
#include "tool/report/Patch.h"
#include "tool/server/Answers.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {

/// Where \p Fault shows in \p Text: at its own place, or else at the note by
/// which it comes from there.
static std::optional<TextRange> rangeIn(const Source &Text,
                                        const Finding &Fault) {
  if (Fault.Where.Path == Text.Path)
    return Fault.Range;
  for (const Note &Extra : Fault.Notes)
    if (Extra.Where.Path == Text.Path)
      return Site::at(Extra.Where).Range;
  for (const Location &Where : Fault.MacroLines)
    if (Where.Path == Text.Path)
      return Site::at(Where).Range;
  return std::nullopt;
}

static json::Object diagnosticOf(const Finding &Fault, const Source &Text,
                                 TextRange Shown, const Positions &Places) {
  json::Array Related, Archs(archNames(Fault.Archs));
  auto Relate = [&](const Location &Where, StringRef Message) {
    lsp::Range At(
        Places.toClient(*Places.textOf(Where.Path), Where.position()));
    if (std::string Uri = Places.uriOf(Where.Path); !Uri.empty())
      Related.push_back(
          json::Object{{"location", json::Object{{"uri", Uri}, {"range", At}}},
                       {"message", toUtf8(Message)}});
  };
  std::string Message = Fault.text();
  if (Fault.Where.Path != Text.Path) {
    Relate(Fault.Where, "the fault is here");
    Message = formatv("in {0}:{1}: {2}", sys::path::filename(Fault.Where.Path),
                      Fault.Where.Line, Message);
  }
  for (const Note &Extra : Fault.Notes)
    Relate(Extra.Where, Extra.Message);
  return json::Object{{"range", lsp::Range(Places.toClient(Text, Shown.Begin),
                                           Places.toClient(Text, Shown.End))},
                      {"severity", int(Fault.Level == Severity::Error
                                           ? lsp::DiagnosticSeverity::Error
                                           : lsp::DiagnosticSeverity::Warning)},
                      {"source", "cudalint"},
                      {"code", Fault.Check},
                      {"message", toUtf8(Message)},
                      {"relatedInformation", std::move(Related)},
                      {"data", json::Object{{"archs", std::move(Archs)}}}};
}

json::Array diagnosticsOf(const Document &File, const Positions &Places) {
  json::Array All;
  for (const Finding &Fault : File.Known.Findings)
    if (std::optional<TextRange> Shown = rangeIn(*File.Text, Fault))
      All.push_back(diagnosticOf(Fault, *File.Text, *Shown, Places));
  Status State = File.Known.State;
  if (State != Status::Checked && !File.Known.Reasons.empty())
    All.push_back(json::Object{
        {"range", lsp::Range()},
        {"severity",
         int(State == Status::Failed ? lsp::DiagnosticSeverity::Warning
                                     : lsp::DiagnosticSeverity::Information)},
        {"source", "cudalint"},
        {"code", nameOf(State)},
        {"message", toUtf8((State == Status::Failed ? "not checked: "
                                                    : "only partly checked: ") +
                           File.Known.Reasons.front().Text)}});
  return All;
}

/// The edits by their URIs. None if a text is not the one that was linted.
static json::Object editsOf(const Finding &Fault, const Positions &Places) {
  std::map<std::string, std::vector<Fix>> ByFile;
  for (const Fix &Change : Fault.Fixes)
    ByFile[Change.Edits[0].Path].push_back(Change);
  json::Object Changes;
  for (const auto &[Path, Fixes] : ByFile) {
    FileSystem::Text Old = Places.textOf(Path);
    if (any_of(Fixes, [&](const Fix &Change) {
          return Change.Edits[0].FileHash != xxh3_64bits(Old->Bytes);
        }))
      return {};
    Changes[Places.uriOf(Path)] = json::Array{
        Places.editBetween(*Old, Source(Path, applyFixes(Fixes, Old->Bytes)))};
  }
  return Changes;
}

static json::Object nolintFor(const Finding &Fault, const Positions &Places) {
  FileSystem::Text Text = Places.textOf(Fault.Where.Path);
  Position At = Fault.Where.position();
  if (At.Line - 1 >= Text->lines().size())
    return {};
  StringRef Line = Text->lines()[At.Line - 1];
  std::string Comment = "NOLINT(" + Fault.Check + ")";
  // The line may go on, or end outside the string that has the kernel.
  if (Line.rtrim().ends_with("\\") || kindOf(Text->Path) == FileKind::Python) {
    Comment = "/* " + Comment + " */ ";
    At = Fault.Range.Begin.Line == At.Line ? Fault.Range.Begin : At;
  } else {
    Comment = " // " + Comment;
    At.Column = Line.size() + 1;
  }
  return json::Object{
      {Places.uriOf(Text->Path),
       json::Array{lsp::TextEdit{Places.toClient(*Text, At), Comment}}}};
}

json::Array actionsOf(const Document &File, lsp::Range Asked,
                      const Positions &Places) {
  json::Array All;
  for (const Finding &Fault : File.Known.Findings) {
    std::optional<TextRange> Shown = rangeIn(*File.Text, Fault);
    if (!Shown || int(Shown->End.Line) <= Asked.start.line ||
        int(Shown->Begin.Line) - 1 > Asked.end.line)
      continue;
    auto Offer = [&](const std::string &Title, json::Object Changes,
                     bool IsPreferred) {
      if (!Changes.empty())
        All.push_back(json::Object{
            {"title", toUtf8(Title)},
            {"kind", "quickfix"},
            {"isPreferred", IsPreferred},
            {"diagnostics",
             json::Array{diagnosticOf(Fault, *File.Text, *Shown, Places)}},
            {"edit", json::Object{{"changes", std::move(Changes)}}}});
    };
    if (bool IsSafe = all_of(Fault.Fixes, std::mem_fn(&Fix::Safe));
        !Fault.Fixes.empty())
      Offer((IsSafe ? "Fix: " : "Unsafe fix: ") + Fault.Fixes[0].Title,
            editsOf(Fault, Places), IsSafe);
    Offer("Add NOLINT(" + Fault.Check + ")", nolintFor(Fault, Places), false);
  }
  return All;
}

} // namespace cudalint
