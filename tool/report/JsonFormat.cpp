// The JSON report, and its reader for `cudalint merge`.

#include "tool/report/Formats.h"
#include "tool/report/Json.h"
#include "tool/report/Patch.h"
#include "tool/report/Repository.h"

namespace cudalint {

NLOHMANN_JSON_SERIALIZE_ENUM(NoteKind, {{NoteKind::Evidence, "evidence"},
                                        {NoteKind::Guard, "guard"},
                                        {NoteKind::Call, "call"},
                                        {NoteKind::Advice, "advice"},
                                        {NoteKind::Folded, "folded"}})
NLOHMANN_JSON_SERIALIZE_ENUM(ReasonKind,
                             {{ReasonKind::Unknown, "unknown"},
                              {ReasonKind::MissingHeader, "missing-header"},
                              {ReasonKind::LostCode, "lost-code"},
                              {ReasonKind::RefusedTargets, "refused-targets"},
                              {ReasonKind::SwitchedOff, "switched-off"},
                              {ReasonKind::GaveUp, "gave-up"},
                              {ReasonKind::MissingTool, "missing-tool"},
                              {ReasonKind::BadInput, "bad-input"},
                              {ReasonKind::BadFlags, "bad-flags"},
                              {ReasonKind::ParserFailed, "parser-failed"},
                              {ReasonKind::OverLimit, "over-limit"},
                              {ReasonKind::Crashed, "crashed"},
                              {ReasonKind::Template, "template"},
                              {ReasonKind::Interrupted, "interrupted"}})

NLOHMANN_JSON_SERIALIZE_ENUM(Witness::Hazard, {{Witness::Race, "race"},
                                               {Witness::Barrier, "barrier"},
                                               {Witness::Bounds, "bounds"},
                                               {Witness::Index, "index"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Witness::ArgumentKind,
                             {{Witness::Unknown, "unknown"},
                              {Witness::Integer, "integer"},
                              {Witness::Real, "real"},
                              {Witness::Buffer, "buffer"},
                              {Witness::Null, "null"}})

static Json placeOf(const Location &Where) {
  return {{"path", toUtf8(displayPath(Where.Path))},
          {"line", Where.Line},
          {"column", Where.Column}};
}

static Json describe(const Fix &Change, const FileSystem &Texts) {
  Json Edits = Json::array();
  for (const Edit &Part : editsFor(Change, Texts))
    Edits.push_back({{"path", toUtf8(displayPath(Part.Path))},
                     {"offset", Part.Offset},
                     {"length", Part.Length},
                     {"replacement", toUtf8(Part.Text)}});
  return {{"message", Change.Title}, {"safe", Change.Safe}, {"edits", Edits}};
}

static Json describe(const Witness &Launch) {
  Json Arguments = Json::array();
  for (auto [Kind, Number, ElementBytes] : Launch.Arguments) {
    Arguments.push_back({{"kind", Kind}});
    if (Kind == Witness::Integer)
      Arguments.back()["value"] = Number;
    else if (Number)
      Arguments.back().update(
          {{"elements", Number}, {"element_bytes", ElementBytes}});
  }
  return {{"source", toUtf8(displayPath(Launch.Source))},
          {"kernel", toUtf8(Launch.Kernel)},
          {"symbol", toUtf8(Launch.Symbol)},
          {"hazard", Launch.Shows},
          {"grid", Launch.Grid},
          {"block", Launch.Block},
          {"shared_bytes", Launch.SharedBytes},
          {"arguments", Arguments}};
}

static Json describe(const KernelVerdict &Kernel) {
  Json Entry{{"name", toUtf8(Kernel.Name)}, {"symbol", toUtf8(Kernel.Symbol)}};
  Entry.update(placeOf(Kernel.Where));
  Entry.update({{"decided", Kernel.Reasons.empty()},
                {"reasons", Json::array()},
                {"launches", Json::array()}});
  for (const std::string &Why : Kernel.Reasons)
    Entry["reasons"].push_back(toUtf8(Why));
  for (const FixedLaunch &Launch : Kernel.Launches)
    Entry["launches"].emplace_back(placeOf(Launch.Where))["block"] =
        Launch.Block;
  return Entry;
}

static Json describe(const Finding &Fault, const FileSystem &Texts) {
  Json Entry{{"check", Fault.Check}, {"severity", nameOf(Fault.Level)}};
  Entry.update(placeOf(Fault.Where));
  Entry.update({{"start_line", Fault.Range.Begin.Line},
                {"start_column", Fault.Range.Begin.Column},
                {"end_line", Fault.Range.End.Line},
                {"end_column", Fault.Range.End.Column}});
  Entry["subject"] = toUtf8(Fault.Subject);
  Entry["message"] = toUtf8(Fault.text());
  Entry["archs"] = archNames(Fault.Archs);
  Entry["fingerprint"] = Fault.Fingerprint;
  Entry["notes"] = Json::array();
  for (const Note &Extra : Fault.Notes) {
    Entry["notes"].push_back(placeOf(Extra.Where));
    Entry["notes"].back()["message"] = toUtf8(Extra.Message);
    Entry["notes"].back()["kind"] = Extra.Kind;
  }
  Entry["fixes"] = Json::array();
  for (const Fix &Change : Fault.Fixes)
    Entry["fixes"].push_back(describe(Change, Texts));
  if (Fault.ShownBy)
    Entry["witness"] = describe(*Fault.ShownBy);
  return Entry;
}

static Json describe(const FileStatus &File) {
  Json Reasons = Json::array(), Kinds = Json::array();
  for (const Reason &Why : File.Reasons) {
    Reasons.push_back(toUtf8(Why.Text));
    Kinds.push_back(Why.Kind);
  }
  return {{"path", toUtf8(displayPath(File.Path))},
          {"status", nameOf(File.State)},
          {"reasons", Reasons},
          {"reason_kinds", Kinds},
          {"parsed", !File.Unparsed}};
}

void writeJson(const Report &Outcome, llvm::raw_ostream &Out) {
  Json Document{
      {"version", 1}, {"findings", Json::array()}, {"files", Json::array()}};
  if (std::string Here = resolvePath("."), Top = workingTreeOf(Here);
      !Top.empty())
    Document["directory"] = toUtf8(relativePath(Here, Top));
  for (const Finding &Fault : Outcome.Findings)
    Document["findings"].push_back(describe(Fault, Outcome.Texts.Files));
  for (const FileStatus &File : Outcome.Files)
    Document["files"].push_back(describe(File));
  for (const KernelVerdict &Kernel : Outcome.Kernels)
    Document["kernels"].push_back(describe(Kernel));
  if (const std::optional<Shard> &Part = Outcome.Part)
    Document["shard"] = {{"index", Part->Index + 1},
                         {"count", Part->Count},
                         {"division", Part->Division}};
  Out << Document.dump(2) << '\n';
}

static Location readPlace(const Json &Entry) {
  return {resolvePath(Entry.at("path").get<std::string>()), Entry.at("line"),
          Entry.at("column")};
}

/// The first release wrote no kinds. Merging needs to know its guards.
static Note readNote(const Json &Entry) {
  Note Extra{readPlace(Entry), Entry.at("message")};
  bool WasGuard = Extra.Message.starts_with("this branch is compiled when ");
  Extra.Kind =
      Entry.value("kind", WasGuard ? NoteKind::Guard : NoteKind::Evidence);
  return Extra;
}

static void startPathsAt(llvm::StringRef Folder, Json &Value) {
  for (const char *Key : {"path", "source"})
    if (Value.contains(Key))
      Value[Key] = resolvePath(Value[Key].get<std::string>(), Folder);
  if (Value.is_structured())
    for (Json &Inner : Value)
      startPathsAt(Folder, Inner);
}

/// A report may be read in another folder than it was written in, or in another
/// checkout.
static Json withAbsolutePaths(Json Document) {
  if (Document.contains("directory"))
    startPathsAt(resolvePath(Document["directory"].get<std::string>(),
                             workingTreeOf(resolvePath("."))),
                 Document);
  return Document;
}

static Witness readWitness(const Json &Entry) {
  Witness Launch{resolvePath(Entry.at("source").get<std::string>()),
                 Entry.at("kernel"),
                 Entry.at("symbol"),
                 Entry.at("hazard"),
                 Entry.at("grid"),
                 Entry.at("block"),
                 Entry.at("shared_bytes")};
  for (const Json &Given : Entry.at("arguments"))
    Launch.Arguments.push_back(
        {Given.at("kind"),
         Given.value("value", Given.value("elements", int64_t())),
         Given.value("element_bytes", int64_t())});
  return Launch;
}

static KernelVerdict readVerdict(const Json &Entry) {
  KernelVerdict Kernel{readPlace(Entry), Entry.at("name"), Entry.at("symbol"),
                       Entry.at("reasons")};
  for (const Json &Launch : Entry.at("launches"))
    Kernel.Launches.insert({readPlace(Launch), Launch.at("block")});
  return Kernel;
}

static Finding readFinding(const Json &Entry) {
  Location Where = readPlace(Entry);
  Finding Fault{.Check = Entry.at("check"),
                .Level = Entry.at("severity") == "error" ? Severity::Error
                                                         : Severity::Warning,
                .Where = Where,
                .Range = {{Entry.value("start_line", Where.Line),
                           Entry.value("start_column", Where.Column)},
                          {Entry.value("end_line", Where.Line),
                           Entry.value("end_column", Where.Column)}},
                .Subject = Entry.value("subject", ""),
                .Message = Entry.at("message")};
  for (const Json &Name : Entry.at("archs"))
    Fault.Archs.insert(Arch::parse(Name.get<std::string>()).value());
  // Finding::text puts these together again, with the merged architectures.
  if (llvm::StringRef Text = Fault.Message;
      Text.consume_back(" " + describeArchs(Fault.Archs))) {
    Fault.Does.Words = Text.rsplit("; ").second;
    Fault.Message = Text.rsplit("; ").first.str();
  }
  Fault.Fingerprint = Entry.at("fingerprint");
  if (Entry.contains("witness"))
    Fault.ShownBy = readWitness(Entry["witness"]);
  for (const Json &Extra : Entry.at("notes"))
    Fault.Notes.push_back(readNote(Extra));
  for (const Json &Offered : Entry.at("fixes")) {
    Fix Change{Offered.at("message"), Offered.at("safe")};
    for (const Json &Part : Offered.at("edits"))
      Change.Edits.push_back({resolvePath(Part.at("path").get<std::string>()),
                              0, Part.at("offset"), Part.at("length"),
                              Part.at("replacement")});
    if (!Change.Edits.empty())
      Fault.Fixes.push_back(std::move(Change));
  }
  return Fault;
}

static FileStatus readStatus(const Json &Entry) {
  FileStatus File{resolvePath(Entry.at("path").get<std::string>()),
                  Entry.at("status") == "checked"   ? Status::Checked
                  : Entry.at("status") == "partial" ? Status::Partial
                                                    : Status::Failed};
  File.Unparsed = !Entry.value("parsed", true);
  std::vector<std::string> Texts = Entry.at("reasons");
  auto Kinds = Entry.value("reason_kinds", std::vector<ReasonKind>());
  Kinds.resize(Texts.size(), ReasonKind::Unknown);
  for (auto [Text, Kind] : llvm::zip(Texts, Kinds))
    File.Reasons.push_back({Text, Kind});
  return File;
}

llvm::Expected<Report> readJson(llvm::StringRef Path) {
  return readVersionedJson<Report>(Path, "report", [](const Json &Stored) {
    const Json Document = withAbsolutePaths(Stored);
    Report Outcome{.Part = std::nullopt};
    if (auto Part = Document.find("shard"); Part != Document.end())
      Outcome.Part = {Part->at("index").get<unsigned>() - 1, Part->at("count"),
                      Part->at("division")};
    for (const Json &Entry : Document.at("findings"))
      Outcome.Findings.push_back(readFinding(Entry));
    for (const Json &Entry : Document.at("files"))
      Outcome.Files.push_back(readStatus(Entry));
    for (const Json &Entry : Document.value("kernels", Json::array()))
      Outcome.Kernels.push_back(readVerdict(Entry));
    return Outcome;
  });
}

} // namespace cudalint
