#include "tool/source/FileSystem.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace cudalint {
namespace {

/// LLVM's own overlay knows a buffer by one spelling, and links lead past it.
class BuffersFirst : public vfs::ProxyFileSystem {
public:
  explicit BuffersFirst(cudalint::FileSystem Snapshot)
      : ProxyFileSystem(vfs::getRealFileSystem()), Files(std::move(Snapshot)) {
    std::ignore = Memory.setCurrentWorkingDirectory("/");
    for (const auto &[Path, Buffer] : Files.Buffers)
      Memory.addFile(Path, 0, MemoryBuffer::getMemBuffer(Buffer->Bytes, Path));
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    auto Buffer = Files.buffer(Path.str());
    return Buffer ? vfs::Status::copyWithNewName(*Memory.status(Buffer->Path),
                                                 Path)
                  : ProxyFileSystem::status(Path);
  }

  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto Buffer = Files.buffer(Path.str());
    return Buffer ? vfs::File::getWithPath(Memory.openFileForRead(Buffer->Path),
                                           Path)
                  : ProxyFileSystem::openFileForRead(Path);
  }

  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Real) override {
    auto Buffer = Files.buffer(Path.str());
    return Buffer ? Memory.getRealPath(Buffer->Path, Real)
                  : ProxyFileSystem::getRealPath(Path, Real);
  }

private:
  cudalint::FileSystem Files;
  vfs::InMemoryFileSystem Memory;
};

} // namespace

std::string bufferPath(StringRef Path) {
  // A link may lead to the folder of a buffer that has no file.
  std::error_code Ignored;
  return std::filesystem::weakly_canonical(resolvePath(Path), Ignored);
}

FileSystem::Text FileSystem::buffer(StringRef Path) const {
  if (Buffers.empty())
    return nullptr;
  // Resolving a path is slow, and a parse asks for thousands.
  StringRef Name = sys::path::filename(Path);
  if (none_of(make_first_range(Buffers),
              [&](StringRef Own) { return Own.ends_with(Name); }) &&
      !sys::fs::is_symlink_file(Path))
    return nullptr;
  auto Found = Buffers.find(bufferPath(Path));
  return Found == Buffers.end() ? nullptr : Found->second;
}

Expected<FileSystem::Text> FileSystem::open(StringRef Path) const {
  if (Text Buffer = buffer(Path))
    return Buffer;
  return attempt([&] {
    return std::make_shared<const Source>(Path.str(),
                                          loadBytes(displayPath(Path)));
  });
}

std::string FileSystem::bytesOf(StringRef Path) const {
  std::optional<Text> File = expectedToOptional(open(Path));
  return File ? (*File)->Bytes : "";
}

Expected<std::string> FileSystem::textOf(StringRef Path) const {
  Expected<Text> File = open(Path);
  if (!File)
    return File.takeError();
  return attempt([&] { return toText((*File)->Bytes, displayPath(Path)); });
}

std::optional<uint64_t> FileSystem::sizeOf(StringRef Path) const {
  if (Text Buffer = buffer(Path))
    return Buffer->Bytes.size();
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || !sys::fs::is_regular_file(Status))
    return std::nullopt;
  return Status.getSize();
}

IntrusiveRefCntPtr<vfs::FileSystem> FileSystem::virtualFiles() const {
  return makeIntrusiveRefCnt<BuffersFirst>(*this);
}

} // namespace cudalint
