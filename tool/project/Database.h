// Finds and reads compile_commands.json, which gives a file its real flags.
#pragma once

#include "tool/source/FileSystem.h"

namespace cudalint {

constexpr const char *DatabaseFileName = "compile_commands.json";

struct CompileCommand {
  /// As openedPath gives it.
  std::string File;
  std::string Directory;
  std::vector<std::string> Arguments;
};

struct Database {
  std::string Path;
  /// By real paths. A file that is built several times has several commands.
  std::map<std::string, std::vector<CompileCommand>> ByFile;

  /// \p Path is the file, or the folder that holds it.
  static std::string fileAt(llvm::StringRef Path);
  static llvm::Expected<Database> load(llvm::StringRef Path,
                                       const FileSystem &Files);

  /// The database in \p Folder or above it, up to \p Root, or in a build folder
  /// of one of those. Empty if there is none.
  static std::string locate(llvm::StringRef Folder, llvm::StringRef Root);

  /// For a file that has no command, those in its language below the nearest
  /// folder that has any.
  std::vector<const CompileCommand *> nearest(llvm::StringRef File,
                                              bool ForCuda) const;
};

} // namespace cudalint
