// Turns a file's path into what the parser needs: language, flags and targets.
#pragma once

#include "tool/project/Database.h"
#include "tool/project/IncludeGraph.h"

namespace cudalint {

/// One file to parse.
struct Unit {
  std::string Path;
  Language Lang = Language::Cuda;
  CompileFlags Flags;
  /// The project's files that it may include.
  std::set<std::string> Includes;
  /// False for host code in which no check could find anything.
  bool NeedsParse = true;
};

struct ProjectOptions {
  /// -p. Empty to look for a database near each file.
  std::string DatabasePath;
  /// nvcc's flags after "--", if there was a "--".
  std::optional<std::vector<std::string>> ExtraFlags;
  /// Where the toolkit's and the system's headers are.
  std::vector<std::string> SystemDirs;
  /// For files that no database speaks of: what clang-tidy was given.
  CompileFlags Fallback;
};

class Project {
public:
  static llvm::Expected<Project> open(ProjectOptions Options);

  /// The files that \p Paths name, directly or through their folders.
  llvm::Expected<std::vector<std::string>>
  discover(llvm::ArrayRef<std::string> Paths);

  /// Fails if the file's command cannot be read. \p File has been discovered,
  /// or is in the project of one that has.
  llvm::Expected<Unit> unitFor(const std::string &File);

  const SourceScan &scan(const std::string &File) {
    return graphFor(File).scan(File);
  }

  /// The sources, in the projects of \p Files, that are not vendored or built.
  std::set<std::string> sourcesAround(const std::set<std::string> &Files);

private:
  explicit Project(ProjectOptions Options) : Options(std::move(Options)) {}

  const std::string &rootOf(llvm::StringRef File);
  IncludeGraph &graphFor(const std::string &File);
  llvm::Expected<const Database *> databaseFor(const std::string &File);
  llvm::Expected<CompileFlags> flagsFor(const std::string &File);
  void markLibraries(CompileFlags &Flags, llvm::StringRef Root) const;

  ProjectOptions Options;
  llvm::StringMap<std::string> RootOfFolder, DatabaseOfFolder;
  std::map<std::string, IncludeGraph> Graphs;
  std::map<std::string, Database> Databases;
};

} // namespace cudalint
