#include "tool/passes/Pause.h"

#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cudalint {
namespace {

/// How much a text may grow before its parse must start again.
constexpr size_t SpareBytes = 32 << 10;

/// Clang cannot lengthen a file that it has entered. So it gets one with blanks
/// at the end, and the text that it has yet to read is written over.
class Pause : public PPCallbacks {
public:
  explicit Pause(Frontend &Run)
      : Run(Run), Client(*Run.Request.Run.Client),
        Padded(text() + '\0' + std::string(SpareBytes - 1, ' ')) {
    Run.Compiler.getPreprocessorOpts().addRemappedFile(
        Client.Path,
        llvm::MemoryBuffer::getMemBuffer(Padded, Client.Path).release());
    Run.Request.Read.Reliable = false;
  }

private:
  std::string text() const {
    return Run.Request.Run.Files.bytesOf(Client.Path);
  }

  void LexedFileChanged(FileID Now, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    // The built-in text comes after the main file is entered.
    if (Reason == LexedFileChangeReason::ExitFile ||
        Now != Run.Compiler.getSourceManager().getMainFileID())
      pauseIfDue();
  }
  void FileSkipped(const FileEntryRef &, const Token &,
                   SrcMgr::CharacteristicKind) override {
    pauseIfDue();
  }
  void Endif(SourceLocation, SourceLocation) override { pauseIfDue(); }

  void pauseIfDue() {
    Preprocessor &PP = Run.Compiler.getPreprocessor();
    const auto *Reader = static_cast<Lexer *>(PP.getCurrentFileLexer());
    if (!Client.PausesAfter || !Reader ||
        Reader->getBuffer().data() != Padded.data())
      return;
    size_t Read = Reader->getBufferLocation() - Padded.data();
    if (Read < *Client.PausesAfter)
      return;
    Client.PausesAfter.reset();
    if (Read + SpareBytes <= Padded.size())
      Client.pause(Read, Padded.size() - 1);

    // All but this lexer get the text without the blanks.
    std::string Now = text();
    std::ranges::fill(Padded, ' ');
    std::ranges::copy_n(Now.c_str(), Now.size() + 1, Padded.begin());
    SourceManager &Sources = PP.getSourceManager();
    Sources.overrideFileContents(
        *Reader->getFileEntry(),
        {StringRef(Padded).take_front(Now.size()), Client.Path});
    Sources.getSLocEntry(Reader->getFileID())
        .getFile()
        .getContentCache()
        .SourceLineCache = {};
    // Clang would count the lines from its last answer on.
    std::ignore = Sources.getLineNumber(PP.getPredefinesFileID(), 0);
  }

  Frontend &Run;
  Editor &Client;
  std::string Padded;
};

} // namespace

std::unique_ptr<PPCallbacks> preparePause(Frontend &Run) {
  const Editor *Client = Run.Request.Run.Client;
  return Client && Client->PausesAfter ? std::make_unique<Pause>(Run) : nullptr;
}

} // namespace cudalint
