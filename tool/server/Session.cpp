#include "tool/server/Session.h"

#include "support/Signals.h"
#include "tool/passes/cache/Fields.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <poll.h>

using namespace llvm;
using namespace std::chrono_literals;

namespace cudalint {

/// Each paused parse holds a tree, so only the latest documents keep one.
constexpr size_t MaxPaused = 2;
constexpr int PollMilliseconds = 200;
/// Not every client watches files, so the server looks at them this often.
constexpr auto WatchPeriod = 1s;

static uint64_t stampOf(const std::string &Path) {
  sys::fs::file_status Info;
  if (sys::fs::status(Path, Info))
    return 0;
  return xxh3_64bits(
      encode(Info.getSize(), Info.getUniqueID().getFile(),
             Info.getLastModificationTime().time_since_epoch().count()));
}

static Expected<std::optional<Unit>> unitIfWanted(Project &Sources,
                                                  const std::string &Path) {
  Expected<bool> IsWanted = Sources.isWanted(Path);
  if (!IsWanted)
    return IsWanted.takeError();
  if (!*IsWanted)
    return std::nullopt;
  return Sources.unitFor(Sources.enter(Path));
}

Document *Session::find(StringRef Uri) {
  auto Found = std::ranges::find(Documents, Uri, &Document::Uri);
  return Found == Documents.end() ? nullptr : &*Found;
}

void Session::open(std::string Uri, const std::string &Path, int64_t Version,
                   std::string Text) {
  std::string Real = bufferPath(Path);
  // One file has one buffer, by whichever link it is opened.
  Documents.remove_if([&](auto &Other) { return Other.Text->Path == Real; });
  bool IsAsSaved = readFile(Real) == Text;
  Document &File = Documents.emplace_front(
      std::move(Uri), Version, std::make_shared<Source>(Real, std::move(Text)));
  Lint.setBuffer(File.Text);
  if (!IsAsSaved)
    restartReadersOf(Real, &File);
}

void Session::change(Document &File, int64_t Version, std::string Text) {
  File.Version = Version;
  File.change(std::make_shared<Source>(File.Text->Path, std::move(Text)));
  File.IsDirty = true;
  if (File.Work)
    File.Work->stopRun();
  Lint.setBuffer(File.Text);
  restartReadersOf(File.Text->Path, &File);
  Documents.splice(Documents.begin(), Documents,
                   find_if(Documents, [&](auto &Is) { return &Is == &File; }));
}

void Session::close(Document &File) {
  FileSystem::Text Text = File.Text;
  Documents.remove_if([&](auto &Is) { return &Is == &File; });
  Lint.dropBuffer(Text->Path);
  if (readFile(Text->Path) != Text->Bytes)
    restartReadersOf(Text->Path, nullptr);
}

void Session::restartReadersOf(const std::string &Path,
                               const Document *Except) {
  for (Document &File : Documents)
    // A file that is not whole may have lacked this one.
    if (&File != Except && (File.Watched.contains(Path) ||
                            (!Except && File.Known.State != Status::Checked))) {
      File.Work.reset();
      File.IsDirty = true;
    }
}

void Session::changedOnDisk(const std::string &Path) {
  if (Lint.files().Buffers.contains(Path))
    return;
  Lint.invalidate(Path);
  restartReadersOf(Path, nullptr);
}

void Session::watch(Document &File) {
  std::set<std::string> Paths = File.Known.FilesRead;
  // A folder's stamp changes when the header is made in it.
  if (std::ranges::count(File.Known.Reasons, ReasonKind::MissingHeader,
                         &Reason::Kind)) {
    Paths.insert(sys::path::parent_path(File.Text->Path).str());
    for (const IncludeDir &Folder : File.Built.Flags.IncludeDirs)
      Paths.insert(Folder.Path);
  }
  for (const std::string &Path : Paths)
    if (!File.Watched.contains(Path))
      File.Watched[Path] = stampOf(Path);
}

void Session::lookAtWatched() {
  std::set<std::string> Changed;
  for (Document &File : Documents) {
    for (auto &[Path, Stamp] : File.Watched)
      if (uint64_t Now = stampOf(Path); std::exchange(Stamp, Now) != Now)
        Changed.insert(Path);
    // A database in a new build folder.
    for (const std::string &Path : Lint.project().settingsOf(File.Text->Path))
      if (uint64_t Now = stampOf(Path);
          !File.Watched.empty() && File.Watched.emplace(Path, Now).second)
        Changed.insert(Path);
  }
  for (const std::string &Path : Changed)
    changedOnDisk(Path);
}

void Session::start(Document &File) {
  const std::string &Path = File.Text->Path;
  Project &Sources = Lint.project();
  File.IsDirty = false;
  Expected<std::optional<Unit>> Made = unitIfWanted(Sources, Path);
  if (!File.Work) {
    File.Watched.clear();
    for (const std::string &Setting : Sources.settingsOf(Path))
      File.Watched[Setting] = stampOf(Setting);
  }
  if (!Made || !*Made) {
    File.Work.reset();
    return learn(File, Made ? Results()
                            : Results::failed({toString(Made.takeError()),
                                               ReasonKind::BadFlags}));
  }
  for (const std::string &Header : (*Made)->Includes)
    if (!File.Watched.contains(Header))
      File.Watched[Header] = stampOf(Header);
  // An edit can change the flags that are guessed, or the language.
  if (encode(std::exchange(File.Built, **Made)) != encode(**Made) ||
      !File.Work || !File.Work->resume(File.Text->Bytes))
    File.Work.emplace(Lint, Path, File.Cursor);
}

void Session::startDirty() {
  size_t Running = 0;
  // The latest documents take the cores from the others.
  for (auto [Rank, File] : enumerate(Documents)) {
    if (File.IsDirty && Running < Limits.Parallel)
      start(File);
    bool IsRunning = File.Work && File.Work->isRunning();
    Running += IsRunning;
    File.IsDirty |= IsRunning && Running > Limits.Parallel;
    if (IsRunning ? File.IsDirty : Rank >= MaxPaused)
      File.Work.reset();
  }
}

void Session::learn(Document &File, Results New) {
  if (File.Work && File.Work->isLost()) {
    File.Work.reset();
    File.IsDirty = true;
    return;
  }
  File.update(std::move(New));
  Publish(File);
  watch(File);
  if (File.Known.State == Status::Failed && File.Work &&
      !File.Work->isRunning())
    File.Work.reset();
}

bool Session::workUntilReadable(int Input) {
  // Edits that wait to be read would overtake what is started now.
  for (int Wait = 0; !isInterrupted(); Wait = PollMilliseconds) {
    if (Wait)
      startDirty();
    std::vector<pollfd> Ends{{Input, POLLIN, 0}};
    for (Document &File : Documents)
      Ends.push_back({File.Work ? File.Work->descriptor() : -1, POLLIN, 0});
    poll(Ends.data(), Ends.size(), Wait);
    if (Ends[0].revents)
      return true;
    for (auto [File, End] : zip(Documents, drop_begin(Ends)))
      if (File.Work)
        if (std::optional<Results> New =
                End.revents ? File.Work->receive() : File.Work->enforce(Limits))
          learn(File, std::move(*New));
    Job::reap();
    if (auto Now = std::chrono::steady_clock::now(); Wait && Now > NextLook) {
      lookAtWatched();
      NextLook = Now + WatchPeriod;
    }
  }
  return false;
}

} // namespace cudalint
