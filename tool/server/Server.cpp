#include "tool/server/Server.h"

#include "support/Json.h"
#include "support/Signals.h"
#include "tool/server/Answers.h"
#include "tool/server/Session.h"

#include "llvm/Support/LSP/Transport.h"

#include <unistd.h>

using namespace llvm;

namespace cudalint {
namespace {

/// Lints while it waits for a message, and lets only sound ones through: LLVM's
/// transport would end at one that is no JSON-RPC, and overflow on a deep one.
struct Inbox final : lsp::JSONTransportInput {
  lsp::JSONTransportInputOverFile Stream{stdin};
  Session *Documents = nullptr;
  lsp::JSONTransport *Transport = nullptr;

  bool hasError() const override { return Stream.hasError(); }
  bool isEndOfInput() const override {
    return Stream.isEndOfInput() || isInterrupted();
  }
  LogicalResult readDelimitedMessage(std::string &) override {
    return llvm::failure();
  }

  LogicalResult readStandardMessage(std::string &Text) override {
    if (!Documents->workUntilReadable(STDIN_FILENO) ||
        failed(Stream.readStandardMessage(Text)))
      return llvm::failure();
    try {
      auto Message = parseJson<nlohmann::json>(Text);
      if (Message.is_object() && Message["jsonrpc"] == "2.0" &&
          (Message["method"].is_string() || Message.contains("id")))
        return success();
      refuse("this is no JSON-RPC 2.0 message", lsp::ErrorCode::InvalidRequest);
    } catch (const std::exception &Error) {
      refuse(toUtf8(causeOf(Error)), lsp::ErrorCode::ParseError);
    }
    return llvm::failure();
  }

  void refuse(std::string Cause, lsp::ErrorCode Code) const {
    Transport->reply(nullptr,
                     make_error<lsp::LSPError>(std::move(Cause), Code));
  }
};

/// Parameters as they came, for those fields that LLVM's structs lack.
struct RawParams {
  json::Value Whole = nullptr;

  /// Null where a step of \p Path is missing.
  const json::Value *at(ArrayRef<StringRef> Path) const {
    const json::Value *Part = &Whole;
    for (StringRef Key : Path)
      Part =
          Part && Part->getAsObject() ? Part->getAsObject()->get(Key) : nullptr;
    return Part;
  }
  ArrayRef<json::Value> listAt(ArrayRef<StringRef> Path) const {
    const json::Array *List = at(Path) ? at(Path)->getAsArray() : nullptr;
    return List ? ArrayRef(List->data(), List->size())
                : ArrayRef<json::Value>();
  }
};

bool fromJSON(const json::Value &Given, RawParams &Params, json::Path) {
  Params.Whole = Given;
  return true;
}

struct RangeParams {
  lsp::TextDocumentIdentifier File;
  lsp::Range Range;
};

bool fromJSON(const json::Value &Given, RangeParams &Params, json::Path Path) {
  json::ObjectMapper Fields(Given, Path);
  return Fields && Fields.map("textDocument", Params.File) &&
         Fields.map("range", Params.Range);
}

using Reply = lsp::Callback<json::Value>;

struct Server {
  Linter &Lint;
  lsp::JSONTransport &Transport;
  Session Documents;
  Positions Places{Lint.files()};
  bool TakesMarkdown = false, IsShutDown = false;

  Server(Linter &Lint, const WorkerLimits &Limits,
         lsp::JSONTransport &Transport)
      : Lint(Lint), Transport(Transport),
        Documents(Lint, Limits, [this](const Document &File) {
          publish(File, diagnosticsOf(File, Places));
        }) {}

  void publish(const Document &File, json::Array Diagnostics) {
    Transport.notify("textDocument/publishDiagnostics",
                     json::Object{{"uri", File.Uri},
                                  {"version", File.Version},
                                  {"diagnostics", std::move(Diagnostics)}});
  }

  void initialize(const RawParams &Params, Reply Answer) {
    for (const json::Value &Offered : reverse(
             Params.listAt({"capabilities", "general", "positionEncodings"})))
      if (StringRef Name = Offered.getAsString().value_or("");
          is_contained({"utf-8", "utf-16", "utf-32"}, Name))
        Places.Encoding = Name;
    TakesMarkdown = is_contained(Params.listAt({"capabilities", "textDocument",
                                                "hover", "contentFormat"}),
                                 "markdown");
    json::Object Sync{{"openClose", true},
                      {"change", int(lsp::TextDocumentSyncKind::Full)}};
    Answer(json::Object{
        {"serverInfo",
         json::Object{{"name", "cudalint"}, {"version", CUDALINT_VERSION}}},
        {"capabilities",
         json::Object{{"positionEncoding", Places.Encoding},
                      {"textDocumentSync", std::move(Sync)},
                      {"hoverProvider", true},
                      {"codeActionProvider",
                       json::Object{{"codeActionKinds", {"quickfix"}}}}}}});
  }

  void shutdown(const lsp::NoParams &, Reply Answer) {
    IsShutDown = true;
    Answer(nullptr);
  }

  void didOpen(const lsp::DidOpenTextDocumentParams &Params) {
    const lsp::TextDocumentItem &File = Params.textDocument;
    Places.Uris[bufferPath(File.uri.file())] = File.uri.uri();
    Documents.open(File.uri.uri().str(), File.uri.file().str(), File.version,
                   File.text);
  }

  void didChange(const lsp::DidChangeTextDocumentParams &Params) {
    Document *File = Documents.find(Params.textDocument.uri.uri());
    if (!File)
      return;
    // Some clients send ranges, though whole texts were asked for.
    FileSystem::Text Text = File->Text;
    for (const auto &Change : Params.contentChanges) {
      std::string Bytes = Change.text;
      auto OffsetOf = [&](lsp::Position Where) {
        return Text->offsetOf(Places.fromClient(*Text, Where));
      };
      if (Change.range)
        Bytes =
            Text->Bytes.substr(0, OffsetOf(Change.range->start)) + Bytes +
            StringRef(Text->Bytes).substr(OffsetOf(Change.range->end)).str();
      Text = std::make_shared<Source>(Text->Path, std::move(Bytes));
    }
    Documents.change(*File, Params.textDocument.version, Text->Bytes);
  }

  void didClose(const lsp::DidCloseTextDocumentParams &Params) {
    if (Document *File = Documents.find(Params.textDocument.uri.uri())) {
      publish(*File, {});
      Places.Uris.erase(File->Text->Path);
      Documents.close(*File);
    }
  }

  void didChangeWatchedFiles(const RawParams &Params) {
    for (const json::Value &Change : Params.listAt({"changes"})) {
      lsp::TextDocumentIdentifier File;
      if (json::Path::Root Ignored; fromJSON(Change, File, Ignored))
        Documents.changedOnDisk(bufferPath(File.uri.file()));
    }
  }

  void hover(const lsp::TextDocumentPositionParams &Params, Reply Answer) {
    std::string Text;
    if (const Document *File = Documents.find(Params.textDocument.uri.uri()))
      Text = hoverText(*File, Places.fromClient(*File->Text, Params.position),
                       TakesMarkdown);
    if (Text.empty())
      return Answer(nullptr);
    Answer(json::Object{
        {"contents",
         lsp::MarkupContent{TakesMarkdown ? lsp::MarkupKind::Markdown
                                          : lsp::MarkupKind::PlainText,
                            toUtf8(Text)}}});
  }

  void codeAction(const RangeParams &Params, Reply Answer) {
    const Document *File = Documents.find(Params.File.uri.uri());
    if (File)
      Places.Uris[File->Text->Path] = File->Uri;
    Answer(File ? actionsOf(*File, Params.Range, Places) : json::Array());
  }
};

} // namespace

bool serveEditor(Linter &Lint, const WorkerLimits &Limits) {
  // poll() cannot see what a buffer holds.
  std::setvbuf(stdin, nullptr, _IONBF, 0);
  auto Owned = std::make_unique<Inbox>();
  Inbox &Messages = *Owned;
  lsp::JSONTransport Transport(std::move(Owned), outs());
  Server Own(Lint, Limits, Transport);
  Messages.Documents = &Own.Documents;
  Messages.Transport = &Transport;

  lsp::MessageHandler On(Transport);
  On.method("initialize", &Own, &Server::initialize);
  On.method("shutdown", &Own, &Server::shutdown);
  On.method("textDocument/hover", &Own, &Server::hover);
  On.method("textDocument/codeAction", &Own, &Server::codeAction);
  On.notification("textDocument/didOpen", &Own, &Server::didOpen);
  On.notification("textDocument/didChange", &Own, &Server::didChange);
  On.notification("textDocument/didClose", &Own, &Server::didClose);
  On.notification("workspace/didChangeWatchedFiles", &Own,
                  &Server::didChangeWatchedFiles);
  consumeError(Transport.run(On));
  return Own.IsShutDown;
}

} // namespace cudalint
