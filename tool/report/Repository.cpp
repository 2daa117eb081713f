#include "tool/report/Repository.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

/// A submodule's .git is a file that names a folder among its parent's modules.
/// So is a linked worktree's, but its folder points on to a common one.
static bool isSubmodule(const std::string &Top) {
  std::string Link = FileSystem().bytesOf(Top + "/.git");
  StringRef Folder = StringRef(Link).trim();
  return Folder.consume_front("gitdir: ") && Folder.contains("/modules/") &&
         !hasAnyOf(resolvePath(Folder, Top), {"commondir"});
}

std::string workingTreeOf(StringRef Folder) {
  std::string Top = findUpwards(Folder, ".git");
  if (!Top.empty() && isSubmodule(Top))
    if (std::string Outer = workingTreeOf(sys::path::parent_path(Top));
        !Outer.empty())
      return Outer;
  return Top;
}

Repository::Repository(const Report &Outcome)
    : Root(workingTreeOf(resolvePath("."))) {
  auto IsInside = [&](const FileStatus &File) {
    return !Root.empty() && isWithin(File.Path, Root);
  };
  if (!Outcome.Files.empty() && none_of(Outcome.Files, IsInside)) {
    Root = workingTreeOf(sys::path::parent_path(Outcome.Files.front().Path));
    if (!all_of(Outcome.Files, IsInside))
      Root.clear();
  }
  if (Root.empty())
    Root = resolvePath(".");
}

std::string Repository::pathOf(StringRef Path) const {
  return !Path.empty() && isWithin(Path, Root) ? relativePath(Path, Root)
                                               : Path.str();
}

} // namespace cudalint
