#include "tool/passes/cache/Inputs.h"

#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/xxhash.h"

#include <sys/stat.h>

using namespace llvm;

namespace cudalint {

/// File times are coarse, so a file this new may change again unseen.
constexpr time_t SettlingSeconds = 2;

/// A buffer counts as read.
static Input lookAt(const FileSystem &Files, const std::string &Path) {
  if (FileSystem::Text Buffer = Files.buffer(Path))
    return {Input::Read, 0, Buffer->digest()};
  struct stat Info{};
  if (stat(Path.c_str(), &Info) != 0)
    return {Input::Absent};
  if (S_ISDIR(Info.st_mode))
    return {Input::Folder};
  if (Info.st_ctim.tv_sec + SettlingSeconds >= time(nullptr))
    return {Input::Present};
  return {Input::Present,
          xxh3_64bits(encode(Info.st_size, Info.st_ino, Info.st_mtim.tv_sec,
                             Info.st_mtim.tv_nsec, Info.st_ctim.tv_sec,
                             Info.st_ctim.tv_nsec))};
}

namespace {

class RecordingFile : public vfs::File {
public:
  RecordingFile(const FileSystem &Files, std::unique_ptr<vfs::File> Real,
                std::string Path, Inputs &Log, uint64_t MaxBytes)
      : Files(Files), Real(std::move(Real)), Path(std::move(Path)), Log(Log),
        MaxBytes(MaxBytes) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size, bool Terminate,
                                                   bool IsVolatile) override {
    // A device or a pipe may never end.
    ErrorOr<vfs::Status> Info = status();
    if (!Info || !Info->isRegularFile() || Info->getSize() > MaxBytes) {
      Log.Reliable = false;
      return std::make_error_code(Info && Info->isRegularFile()
                                      ? std::errc::file_too_large
                                      : std::errc::not_supported);
    }
    // Before the reading, so that a change in between shows later.
    auto [What, Stamp, Contents] = lookAt(Files, Path);
    auto Buffer = Real->getBuffer(Name, Size, Terminate, IsVolatile);
    if (Buffer && What != Input::Read)
      Contents = xxh3_64bits((*Buffer)->getBuffer());
    Input &Known = Log.Paths[Path];
    if (!Buffer || (Known.What == Input::Read && Known.Contents != Contents))
      Log.Reliable = false;
    Known = {Input::Read, Stamp, Contents};
    return Buffer;
  }

private:
  const FileSystem &Files;
  std::unique_ptr<vfs::File> Real;
  std::string Path;
  Inputs &Log;
  uint64_t MaxBytes;
};

class RecordingFileSystem : public vfs::ProxyFileSystem {
public:
  RecordingFileSystem(const cudalint::FileSystem &Files, Inputs &Log,
                      uint64_t MaxBytes)
      : ProxyFileSystem(Files.virtualFiles()), Files(Files), Log(Log),
        MaxBytes(MaxBytes) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Info = ProxyFileSystem::status(Path);
    note(Path, Info);
    return Info;
  }

  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto Opened = ProxyFileSystem::openFileForRead(Path);
    if (!Opened) {
      note(Path, Opened.getError());
      return Opened;
    }
    return std::make_unique<RecordingFile>(Files, std::move(*Opened),
                                           note(Path, (*Opened)->status()), Log,
                                           MaxBytes);
  }

private:
  std::string note(const Twine &Path, const ErrorOr<vfs::Status> &Info) {
    SmallString<256> Absolute;
    Path.toVector(Absolute);
    if (makeAbsolute(Absolute) ||
        Info.getError() == std::errc::permission_denied)
      Log.Reliable = false;
    Input::Kind What = !Info                 ? Input::Absent
                       : Info->isDirectory() ? Input::Folder
                                             : Input::Present;
    return Log.Paths.try_emplace(Absolute.str().str(), Input{What})
        .first->first;
  }

  const cudalint::FileSystem &Files;
  Inputs &Log;
  uint64_t MaxBytes;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
recordingFileSystem(const FileSystem &Files, Inputs &Log, uint64_t MaxBytes) {
  return makeIntrusiveRefCnt<RecordingFileSystem>(Files, Log, MaxBytes);
}

bool InputChecker::unchanged(const std::string &Path, const Input &Before) {
  auto [Slot, IsNew] = Now.try_emplace(Path);
  Input &Seen = Slot->second;
  if (IsNew)
    Seen = lookAt(Files, Path);
  if (Before.What != Input::Read || Seen.What < Input::Present)
    return Before.What == std::min(Seen.What, Input::Present);
  if (Before.Stamp && Before.Stamp == Seen.Stamp)
    return true;
  if (Seen.What != Input::Read)
    if (auto File = Files.virtualFiles()->getBufferForFile(Path))
      Seen = {Input::Read, Seen.Stamp, xxh3_64bits((*File)->getBuffer())};
  return Seen.What == Input::Read && Seen.Contents == Before.Contents;
}

bool InputChecker::unchanged(const Inputs &Recorded) {
  return Recorded.Reliable &&
         all_of(Recorded.Paths,
                [&](auto &Entry) {
                  return unchanged(Entry.first, Entry.second);
                }) &&
         all_of(Recorded.Shared,
                [&](const std::string &Key) { return unchanged(Key); });
}

bool InputChecker::unchanged(const std::string &SharedKey) {
  if (!SharedVerdicts.contains(SharedKey)) {
    std::optional<Inputs> Recorded = Entries.get<Inputs>(SharedKey);
    // Another worker may yet write it.
    if (!Recorded)
      return false;
    bool Verdict = unchanged(*Recorded);
    SharedVerdicts[SharedKey] = Verdict;
  }
  return SharedVerdicts.lookup(SharedKey);
}

std::string InputChecker::share(const Inputs &Recorded) {
  std::string Key = Entries.key("inputs", Recorded);
  if (!Entries.read(Key))
    Entries.put(Key, Recorded);
  SharedVerdicts[Key] = Recorded.Reliable;
  return Key;
}

} // namespace cudalint
