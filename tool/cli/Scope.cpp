#include "tool/cli/Scope.h"

#include "tool/project/Discovery.h"
#include "tool/project/Git.h"
#include "tool/source/Paths.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

Expected<std::vector<std::string>>
affectedSince(const std::string &Revision, Project &Sources,
              std::vector<std::string> Files) {
  std::set<std::string> Roots, Changed;
  for (const std::string &File : Files)
    if (const std::string &Root = Sources.rootOf(File);
        Roots.insert(Root).second) {
      Expected<std::set<std::string>> InRoot = changedSince(Revision, Root);
      if (!InRoot)
        return InRoot.takeError();
      Changed.merge(*InRoot);
    }
  // No #include leads to a deleted file any more, so it is known by its name.
  std::set<StringRef> Deleted;
  for (const std::string &Path : Changed) {
    if (sys::path::filename(Path) == ConfigFileName)
      return Files;
    if (!sys::fs::exists(Path))
      Deleted.insert(sys::path::filename(Path));
  }
  auto IsChanged = [&](const std::string &Path) {
    return Changed.contains(Path) ||
           any_of(Sources.scan(Path).Includes, [&](const auto &Include) {
             return Deleted.contains(sys::path::filename(Include.Name));
           });
  };
  erase_if(Files, [&](const std::string &File) {
    std::optional<Unit> Source = expectedToOptional(Sources.unitFor(File));
    return Source && !IsChanged(File) && none_of(Source->Includes, IsChanged);
  });
  return Files;
}

std::vector<std::string> withIncluders(Project &Sources,
                                       const std::vector<std::string> &Files) {
  std::set<std::string> All(Files.begin(), Files.end()), Headers;
  for (const std::string &File : Files)
    if (kindOf(File) == FileKind::Header)
      Headers.insert(File);
  for (const std::string &File : Sources.sourcesAround(Headers))
    if (std::optional<Unit> Source = expectedToOptional(Sources.unitFor(File));
        Source && Source->NeedsParse &&
        set_intersects(Headers, Source->Includes))
      All.insert(File);
  return {All.begin(), All.end()};
}

} // namespace cudalint
