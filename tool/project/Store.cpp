#include "tool/project/Store.h"

#include "support/Text.h"
#include "tool/source/Paths.h"

#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace std::chrono_literals;

namespace cudalint {

constexpr auto LongestWait = 90s;
/// Entries of this size are pruned as they come, and not only at the end.
constexpr size_t LargeEntry = 1 << 20;

/// The linker's hash of the code, or else of the whole file.
static std::string identify(StringRef OwnFile) {
  auto Binary = object::ObjectFile::createObjectFile(OwnFile);
  if (!Binary)
    return toString(Binary.takeError());
  object::BuildIDRef Id = object::getBuildID(Binary->getBinary());
  return Id.empty() ? utohexstr(xxh3_64bits(Binary->getBinary()->getData()))
                    : toHex(Id);
}

static std::string chooseFolder(const StoreSettings &Settings) {
  SmallString<256> Folder(Settings.Folder.empty()
                              ? environment("CUDALINT_CACHE_DIR")
                              : Settings.Folder);
  if (Folder.empty() && sys::path::cache_directory(Folder))
    sys::path::append(Folder, "cudalint");
  bool Usable = !Folder.empty() && !sys::fs::make_absolute(Folder) &&
                !sys::fs::create_directories(Folder) &&
                sys::fs::is_directory(Folder) && sys::fs::can_write(Folder);
  return Usable ? Folder.str().str() : "";
}

Store::Store(const StoreSettings &Settings, StringRef OwnFile)
    : Build(identify(OwnFile) + clang::getClangFullVersion()),
      Folder(Settings.Persistent ? chooseFolder(Settings) : ""),
      MaxBytes(Settings.MaxBytes) {
  if (Folder.empty())
    consumeError(
        attempt([&] { return Temporary.emplace().path(); }).moveInto(Folder));
}

std::string Store::digest(StringRef Bytes) {
  XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return toHex(encode(Hash.high64, Hash.low64), /*LowerCase=*/true);
}

/// LLVM's pruning touches no file without this prefix.
std::string Store::pathOf(StringRef Key) const {
  return Folder + "/llvmcache-" + Key.str();
}

std::optional<Store::Entry> Store::read(StringRef Key) const {
  if (Folder.empty())
    return std::nullopt;
  std::string Path = pathOf(Key);
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File || (*File)->getBufferSize() < sizeof(uint64_t))
    return std::nullopt;
  StringRef Whole = (*File)->getBuffer();
  StringRef Bytes = Whole.drop_back(sizeof(uint64_t));
  if (decode<uint64_t>(Whole.substr(Bytes.size())) != xxh3_64bits(Bytes))
    return std::nullopt;
  // Pruning goes by the time of access, which many mounts do not keep.
  utimensat(AT_FDCWD, Path.c_str(), nullptr, 0);
  return Entry{std::move(*File), Bytes};
}

void Store::write(StringRef Key, ArrayRef<StringRef> Pieces) const {
  if (Folder.empty())
    return;
  std::string Path = pathOf(Key), Bytes = llvm::join(Pieces, "");
  // A new file, because a reader may have the old one mapped.
  unlink(Path.c_str());
  std::error_code Failed;
  raw_fd_ostream Out(Path, Failed, sys::fs::CD_CreateNew);
  if (Failed)
    return;
  Out << Bytes << encode(xxh3_64bits(Bytes));
  Out.close();
  if (Out.has_error())
    unlink(Path.c_str());
  Out.clear_error();
  if (Bytes.size() >= LargeEntry)
    prune();
}

void Store::takeTurn(StringRef Key, function_ref<void()> Make) const {
  int File = Folder.empty() ? -1
                            : open((Folder + "/cudalint.lock").c_str(),
                                   O_CREAT | O_RDWR | O_CLOEXEC, 0666);
  // One byte for each key. The lock ends with the process that holds it.
  struct flock Byte{.l_type = F_WRLCK,
                    .l_whence = SEEK_SET,
                    .l_start = static_cast<off_t>(xxh3_64bits(Key) >> 34),
                    .l_len = 1};
  auto Deadline = std::chrono::steady_clock::now() + LongestWait;
  while (File >= 0 && fcntl(File, F_SETLK, &Byte) != 0 &&
         (errno == EAGAIN || errno == EACCES) &&
         std::chrono::steady_clock::now() < Deadline)
    std::this_thread::sleep_for(20ms);
  Make();
  if (File >= 0)
    close(File);
}

std::string
Store::unpack(const std::map<std::string, std::string> &Files) const {
  std::string Top = Folder + "/generated/" + digest(encode(Files));
  for (const auto &[Path, Text] : Files)
    if (std::string Own = Top + Path;
        !Folder.empty() && Path.starts_with("/") &&
        !StringRef(Path).contains("/../") && readFile(Own) != Text &&
        !sys::fs::create_directories(sys::path::parent_path(Own)))
      consumeError(attempt([&] {
                     saveAtomically(Own, Text);
                     return true;
                   }).takeError());
  return Top;
}

void Store::prune() const {
  CachePruningPolicy Policy;
  Policy.Interval = 0s;
  Policy.Expiration = 30 * 24h;
  Policy.MaxSizeBytes = MaxBytes;
  if (!Folder.empty())
    pruneCache(Folder, Policy);
}

} // namespace cudalint
