#include "support/Files.h"

#include "support/Signals.h"
#include "support/Text.h"

#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <random>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

namespace fs = std::filesystem;

namespace cudalint {

static Refusal cannot(const std::string &Verb, const fs::path &Path,
                      const std::string &Cause) {
  return Refusal("cannot " + Verb + " '" + Path.string() + "': " + Cause);
}

void requireRegularFile(const fs::path &Path) {
  if (access(Path.c_str(), R_OK) != 0)
    throw cannot("read", Path, std::strerror(errno));
  if (std::error_code Ignored; !fs::is_regular_file(Path, Ignored))
    throw cannot("read", Path, "it is not a regular file");
}

std::string loadBytes(const fs::path &Path, size_t MaxBytes) {
  requireRegularFile(Path);
  std::ifstream In(Path, std::ios::binary);
  std::string Bytes;
  // The size is only a hint: those of /proc have none.
  std::error_code Error;
  size_t Size = fs::file_size(Path, Error);
  for (Size = Error ? 0 : Size; In; Size = Bytes.size()) {
    if (Size > MaxBytes)
      throw cannot("read", Path,
                   "it is larger than " + std::to_string(MaxBytes / MiB) +
                       " MiB");
    size_t Known = Bytes.size();
    Bytes.resize(Size + 4096);
    In.read(&Bytes[Known], Bytes.size() - Known);
    Bytes.resize(Known + In.gcount());
  }
  if (!In.eof())
    throw cannot("read", Path, std::strerror(errno));
  return Bytes;
}

std::optional<std::string> readFile(const fs::path &Path) try {
  return loadBytes(Path);
} catch (const Refusal &) {
  return std::nullopt;
}

bool isUtf16(std::string_view Bytes) {
  // Without a mark, ASCII in UTF-16 has a zero in every other byte.
  bool Alternates = Bytes.size() >= 4 && !Bytes[0] != !Bytes[1] &&
                    !Bytes[0] == !Bytes[2] && !Bytes[1] == !Bytes[3];
  return Alternates || Bytes.starts_with("\xFF\xFE") ||
         Bytes.starts_with("\xFE\xFF");
}

std::string toText(std::string Bytes, const std::string &Name) {
  if (isUtf16(Bytes))
    throw cannot("read", Name, "it is UTF-16; save it as UTF-8");
  if (Bytes.starts_with(ByteOrderMark))
    Bytes.erase(0, ByteOrderMark.size());
  return Bytes;
}

std::string loadText(const fs::path &Path, size_t MaxBytes) {
  return toText(loadBytes(Path, MaxBytes), Path);
}

void saveBytes(const fs::path &Path, std::string_view Bytes) {
  std::ofstream File(Path, std::ios::binary);
  if (!File.write(Bytes.data(), Bytes.size()).flush())
    throw cannot("write", Path, std::strerror(errno));
}

/// Whether all was written. \p Model, if any, gives the owner and permissions.
static bool fillAndClose(int File, std::string_view Bytes,
                         const struct stat *Model) {
  if (Model)
    std::ignore = fchown(File, Model->st_uid, Model->st_gid);
  bool Written = !Model || fchmod(File, Model->st_mode) == 0;
  while (Written && !Bytes.empty()) {
    ssize_t Count = write(File, Bytes.data(), Bytes.size());
    Written = Count > 0;
    Bytes.remove_prefix(Written ? Count : 0);
  }
  return close(File) == 0 && Written;
}

void saveAtomically(const fs::path &Path, std::string_view Bytes) {
  struct stat Old{};
  bool Exists = stat(Path.c_str(), &Old) == 0;
  if (Exists && !S_ISREG(Old.st_mode) && !S_ISDIR(Old.st_mode))
    throw cannot("write", Path, "not a regular file");
  if (Exists && !(Old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
    throw cannot("write", Path, std::strerror(EACCES));

  DeferInterrupts UntilRenamed;
  std::string Target = Exists ? fs::canonical(Path) : Path;
  std::string Draft =
      Target + "." + std::to_string(std::random_device()() % 1000000) + ".tmp";
  int File = open(Draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (File >= 0 && fillAndClose(File, Bytes, Exists ? &Old : nullptr) &&
      rename(Draft.c_str(), Target.c_str()) == 0)
    return;
  std::string Cause = std::strerror(errno);
  if (File >= 0)
    unlink(Draft.c_str());
  throw cannot("write", Path, Cause);
}

TemporaryFolder::TemporaryFolder() {
  std::string Parent = environment("TMPDIR");
  std::string Name =
      fs::absolute(Parent.empty() ? "/tmp" : Parent) / "cudalint-XXXXXX";
  if (!mkdtemp(Name.data()))
    throw cannot("create", Name, std::strerror(errno));
  Path = Name;
}

TemporaryFolder::~TemporaryFolder() {
  // A program that was killed may still add or remove a file as it dies.
  for (int Attempt = 0; Attempt < 100; ++Attempt) {
    std::error_code Error;
    fs::remove_all(Path, Error);
    if (Error != std::errc::directory_not_empty &&
        Error != std::errc::no_such_file_or_directory)
      return;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

} // namespace cudalint
