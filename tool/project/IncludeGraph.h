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

  /// Is told of an #include, and returns whether to go into the header.
  using Visitor = llvm::function_ref<bool(const std::string &Includer,
                                          const std::string &Header)>;

  /// Visits the project's files that \p File may include, directly or not. With
  /// \p Infer, the folders of headers that \p Flags lacks are added to it.
  void walk(const std::string &File, CompileFlags &Flags, bool Infer,
            Visitor Visit);

  /// Forgets what \p File holds, and which files there are.
  void invalidate(const std::string &File);
  /// Forgets only the former.
  void rescan(const std::string &File) { Scans.erase(File); }

private:
  struct Found {
    /// The real path, or "" if there is no such file.
    std::string Path;
    /// Where its own includes are looked for first: beside a link, if any.
    std::string Folder;
    bool InLibrary = false;
  };

  std::optional<Found> search(const SourceScan::Include &Include,
                              llvm::StringRef Beside,
                              const std::vector<IncludeDir> &Dirs);
  std::vector<IncludeDir> inferDirs(const SourceScan::Include &Include,
                                    llvm::StringRef Includer,
                                    llvm::StringRef Main);
  bool hidesInstalledHeader(const IncludeDir &Dir);
  const Found &lookUp(llvm::StringRef Folder, llvm::StringRef Name);

  const FileSystem &Texts;
  std::string Root;
  std::vector<std::string> SystemDirs;
  llvm::StringMap<SourceScan> Scans;
  llvm::StringMap<Found> RealPaths;
  std::map<std::pair<std::string, IncludeDir::Kind>, bool> Hiding;
  /// Every source and header in the project, by the last part of its path.
  llvm::StringMap<std::set<std::string>> ByName;
  std::optional<std::vector<std::string>> PyTorchDirs;
};

} // namespace cudalint
