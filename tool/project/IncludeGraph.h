// Follows #include lines through a project without parsing it. That tells which
// files include a header, and, where no command does, which folders to search.
#pragma once

#include "tool/project/CompileFlags.h"
#include "tool/project/SourceScan.h"
#include "tool/source/FileSystem.h"

#include "llvm/ADT/StringMap.h"

namespace cudalint {

class IncludeGraph {
public:
  /// Headers in \p SystemDirs are not the project's, and are not followed.
  IncludeGraph(const FileSystem &Texts, std::string Root,
               std::vector<std::string> SystemDirs)
      : Texts(Texts), Root(std::move(Root)), SystemDirs(std::move(SystemDirs)) {
  }

  const SourceScan &scan(const std::string &File);

  /// The project's files that \p File may include, directly or not. With
  /// \p Infer, the folders of headers that \p Dirs lacks are added to it.
  std::set<std::string> closure(const std::string &File,
                                std::vector<IncludeDir> &Dirs, bool Infer);

  /// Forgets what \p File holds, and which files there are.
  void invalidate(const std::string &File);

private:
  struct Found {
    std::string Path;
    bool InLibrary = false;
  };

  std::optional<Found> search(const SourceScan::Include &Include,
                              llvm::StringRef Includer,
                              const std::vector<IncludeDir> &Dirs);
  std::vector<IncludeDir> inferDirs(const SourceScan::Include &Include,
                                    llvm::StringRef Includer);
  /// The file's real path, or "" if there is none.
  const std::string &lookUp(llvm::StringRef Folder, llvm::StringRef Name);

  const FileSystem &Texts;
  std::string Root;
  std::vector<std::string> SystemDirs;
  llvm::StringMap<SourceScan> Scans;
  llvm::StringMap<std::string> RealPaths;
  /// Every source and header in the project, by the last part of its path.
  llvm::StringMap<std::set<std::string>> ByName;
  std::optional<std::vector<std::string>> PyTorchDirs;
};

} // namespace cudalint
