#include "tool/project/Files.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cudalint {

static std::error_code replaceFile(StringRef Path, StringRef Bytes) {
  sys::fs::file_status Old;
  bool Exists = !sys::fs::status(Path, Old);
  if (Exists && !(Old.permissions() & sys::fs::all_write))
    return std::make_error_code(std::errc::permission_denied);
  // LLVM removes a TempFile when a signal ends the process.
  auto Temporary = sys::fs::TempFile::create(Path + ".%%%%%%.tmp");
  if (!Temporary)
    return errorToErrorCode(Temporary.takeError());
  raw_fd_ostream Out(Temporary->FD, /*shouldClose=*/false);
  (Out << Bytes).flush();
  std::error_code Failed = Out.error();
  Out.clear_error();
  if (Exists && !Failed) {
    std::ignore = sys::fs::changeFileOwnership(Temporary->FD, Old.getUser(),
                                               Old.getGroup());
    Failed = sys::fs::setPermissions(Temporary->FD, Old.permissions());
  }
  if (!Failed)
    return errorToErrorCode(Temporary->keep(Path));
  consumeError(Temporary->discard());
  return Failed;
}

Error writeAtomically(StringRef Path, StringRef Bytes) {
  if (bool Special = false; !sys::fs::is_other(Path, Special) && Special)
    return failure("cannot write '" + Path + "': not a regular file");

  if (std::error_code Failed = replaceFile(resolvePath(Path), Bytes))
    return failure("cannot write '" + displayPath(Path) +
                   "': " + Failed.message());
  return Error::success();
}

Expected<std::string> readBytes(StringRef Path, const Overlay &Edited) {
  if (auto Found = Edited.find(Path); Found != Edited.end())
    return Found->second;

  auto Refuse = [&](const std::string &Cause) {
    return failure("cannot read '" + displayPath(Path) + "': " + Cause);
  };
  // Reading a pipe or a device could block, or never end.
  if (bool Special = false; !sys::fs::is_other(Path, Special) && Special)
    return Refuse("not a regular file");
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return Refuse(Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

Expected<std::string> readText(StringRef Path, const Overlay &Edited) {
  Expected<std::string> Text = readBytes(Path, Edited);
  if (!Text)
    return Text;
  if (hasUTF16ByteOrderMark({Text->data(), Text->size()}))
    return failure("'" + displayPath(Path) + "' is UTF-16; save it as UTF-8");
  if (Text->starts_with(ByteOrderMark))
    Text->erase(0, ByteOrderMark.size());
  return Text;
}

std::string toUtf8(StringRef Bytes) {
  std::string Text;
  while (!Bytes.empty()) {
    size_t Length = getUTF8SequenceSize(Bytes.bytes_begin(), Bytes.bytes_end());
    if (Length) {
      Text += Bytes.take_front(Length);
    } else {
      unsigned char Byte = Bytes.front();
      Text += static_cast<char>(0xC0 | Byte >> 6);
      Text += static_cast<char>(0x80 | (Byte & 0x3F));
    }
    Bytes = Bytes.drop_front(std::max<size_t>(Length, 1));
  }
  return Text;
}

} // namespace cudalint
