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
  Documents.remove_if([&](auto &Other) { return Other.Uri == Uri; });
  lookAtWatched();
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

void Session::watch(Document &File, const std::string &Path) {
  File.Watched.insert(Path);
  if (!Stamps.contains(Path))
    Stamps[Path] = stampOf(Path);
}

/// A folder's stamp changes when a header is made in it.
void Session::watchForMissingHeaders(Document &File) {
  for (const std::string &Includer : File.Known.FilesRead) {
    std::vector<IncludeDir> Folders = File.Built.Flags.IncludeDirs;
    Folders.push_back({sys::path::parent_path(Includer).str()});
    for (const auto &Header : Lint.project().scan(Includer).Includes)
      for (const IncludeDir &Folder : Folders)
        watch(File,
              sys::path::parent_path(Folder.Path + "/" + Header.Name).str());
  }
}

void Session::lookAtWatched() {
  // A database may be in a new build folder.
  for (Document &File : Documents)
    for (const std::string &Path : Lint.project().settingsOf(File.Text->Path))
      if (!File.Watched.empty() && File.Watched.insert(Path).second)
        Stamps.try_emplace(Path);
  for (auto &[Path, Stamp] : Stamps)
    if (uint64_t Now = stampOf(Path); std::exchange(Stamp, Now) != Now)
      changedOnDisk(Path);
}

void Session::start(Document &File) {
  const std::string &Path = File.Text->Path;
  Project &Sources = Lint.project();
  File.IsDirty = false;
  // Through a link, another document may have the same path.
  if (Lint.files().buffer(Path) != File.Text)
    Lint.setBuffer(File.Text);
  Expected<std::optional<Unit>> Made = unitIfWanted(Sources, Path);
  if (!File.Work) {
    File.Watched.clear();
    for (const std::string &Setting : Sources.settingsOf(Path))
      watch(File, Setting);
  }
  if (!Made || !*Made) {
    File.Work.reset();
    return learn(File, Made ? Results()
                            : Results::failed({toString(Made.takeError()),
                                               ReasonKind::BadFlags}));
  }
  for (const std::string &Header : (*Made)->Includes)
    watch(File, Header);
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
  for (const std::string &Path : File.Known.FilesRead)
    watch(File, Path);
  if (std::ranges::count(File.Known.Reasons, ReasonKind::MissingHeader,
                         &Reason::Kind))
    watchForMissingHeaders(File);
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
