#include "runtime-check/support/Files.h"

#include "runtime-check/support/Refusal.h"
#include "support/Text.h"

#include <cstring>
#include <fstream>

namespace fs = std::filesystem;

namespace cudalint::runtime {

static Refusal cannotRead(const fs::path &Path, const std::string &Cause) {
  return Refusal("cannot read '" + Path.string() + "': " + Cause);
}

void requireRegularFile(const fs::path &Path) {
  std::error_code Error;
  if (!fs::is_regular_file(Path, Error))
    throw cannotRead(Path,
                     Error ? Error.message() : "it is not a regular file");
}

std::string loadBytes(const fs::path &Path, size_t MaxBytes) {
  requireRegularFile(Path);
  size_t Size = fs::file_size(Path);
  if (Size > MaxBytes)
    throw cannotRead(Path, "it is larger than " +
                               std::to_string(MaxBytes / MiB) + " MiB");
  std::string Bytes(Size, '\0');
  if (!std::ifstream(Path, std::ios::binary).read(Bytes.data(), Size))
    throw cannotRead(Path, std::strerror(errno));
  return Bytes;
}

bool isUtf16(std::string_view Text) {
  // Without a mark, ASCII in UTF-16 has a zero in every other byte.
  bool Alternates = Text.size() >= 4 && !Text[0] != !Text[1] &&
                    !Text[0] == !Text[2] && !Text[1] == !Text[3];
  return Alternates || Text.starts_with("\xFF\xFE") ||
         Text.starts_with("\xFE\xFF");
}

std::string loadText(const fs::path &Path, size_t MaxBytes) {
  std::string Text = loadBytes(Path, MaxBytes);
  if (isUtf16(Text))
    throw cannotRead(Path, "it is UTF-16; save it as UTF-8");
  if (Text.starts_with("\xEF\xBB\xBF"))
    Text.erase(0, 3);
  return Text;
}

void saveBytes(const fs::path &Path, std::string_view Bytes) {
  std::ofstream File(Path, std::ios::binary);
  if (!File.write(Bytes.data(), Bytes.size()).flush())
    throw Refusal("cannot write '" + Path.string() +
                  "': " + std::strerror(errno));
}

TemporaryFolder::TemporaryFolder() {
  std::string Parent = environment("TMPDIR");
  std::string Name =
      fs::absolute(Parent.empty() ? "/tmp" : Parent) / "cudalint-XXXXXX";
  if (!mkdtemp(Name.data()))
    throw Refusal("cannot create '" + Name + "': " + std::strerror(errno));
  Path = Name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code Ignored;
  fs::remove_all(Path, Ignored);
}

} // namespace cudalint::runtime
