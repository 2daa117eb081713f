#include "tool/source/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <filesystem>

using namespace llvm;

namespace cudalint {

std::string resolvePath(StringRef Path, StringRef Base) {
  SmallString<256> Absolute(Path), Real;
  if (!Base.empty())
    sys::path::make_absolute(Base, Absolute);
  if (!sys::fs::real_path(Absolute, Real))
    return Real.str().str();
  std::ignore = sys::fs::make_absolute(Absolute);
  sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  return Absolute.str().str();
}

std::string openedPath(StringRef Path, StringRef Base) {
  SmallString<256> Opened(resolvePath(sys::path::parent_path(Path), Base));
  sys::path::append(Opened, sys::path::filename(Path));
  return Opened.str().str();
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.starts_with("/"));
}

std::string displayPath(StringRef Path) {
  // clang-tidy changes it for each file.
  std::string WorkingDirectory = resolvePath(".");
  if (Path == WorkingDirectory)
    return ".";
  if (!Path.empty() && isWithin(Path, WorkingDirectory))
    Path = Path.drop_front(WorkingDirectory.size()).ltrim('/');
  return Path.str();
}

std::string relativePath(StringRef Path, StringRef Folder) {
  return std::filesystem::path(Path.str()).lexically_relative(Folder.str());
}

bool hasAnyOf(StringRef Folder, ArrayRef<StringRef> Names) {
  return any_of(Names, [&](StringRef Name) {
    return sys::fs::exists(Folder + "/" + Name);
  });
}

std::string findUpwards(StringRef Start, StringRef Name) {
  for (; !Start.empty(); Start = sys::path::parent_path(Start))
    if (sys::fs::exists(Start + "/" + Name))
      return Start.str();
  return "";
}

} // namespace cudalint
