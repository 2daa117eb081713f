// The open documents, and which of them is linted when.
#pragma once

#include "tool/server/Document.h"

#include <list>

namespace cudalint {

class Session {
public:
  /// \p Publish is called whenever more is known of a document.
  Session(Linter &Lint, const WorkerLimits &Limits,
          std::function<void(const Document &)> Publish)
      : Lint(Lint), Limits(Limits), Publish(std::move(Publish)) {}

  /// Null unless it is open.
  Document *find(llvm::StringRef Uri);

  void open(std::string Uri, const std::string &Path, int64_t Version,
            std::string Text);
  void change(Document &File, int64_t Version, std::string Text);
  void close(Document &File);
  /// Says that \p Path was made, changed or removed on the disk.
  void changedOnDisk(const std::string &Path);

  /// Lints until \p Input can be read. Returns false at a signal.
  bool workUntilReadable(int Input);

private:
  void restartReadersOf(const std::string &Path, const Document *Except);
  void startDirty();
  void start(Document &File);
  void learn(Document &File, Results New);
  void watch(Document &File, const std::string &Path);
  void watchForMissingHeaders(Document &File);
  void lookAtWatched();

  Linter &Lint;
  const WorkerLimits Limits;
  std::function<void(const Document &)> Publish;
  /// The one that was edited last comes first.
  std::list<Document> Documents;
  /// Of all files that were ever watched, as the linter remembers them too.
  std::map<std::string, uint64_t> Stamps;
  std::chrono::steady_clock::time_point NextLook;
};

} // namespace cudalint
