#include "tool/project/Files.h"

#include "tool/project/Attempt.h"

using namespace llvm;

namespace cudalint {

Error writeAtomically(StringRef Path, StringRef Bytes) {
  return attempt([&] { saveAtomically(displayPath(Path), Bytes); });
}

Expected<std::string> readBytes(StringRef Path, const Overlay &Edited) {
  if (auto Found = Edited.find(Path); Found != Edited.end())
    return Found->second;
  return attempt([&] { return loadBytes(displayPath(Path)); });
}

Expected<std::string> readText(StringRef Path, const Overlay &Edited) {
  Expected<std::string> Bytes = readBytes(Path, Edited);
  if (!Bytes)
    return Bytes;
  return attempt([&] { return toText(std::move(*Bytes), displayPath(Path)); });
}

} // namespace cudalint
