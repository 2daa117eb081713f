// Turns a file's path into what the parser and the checks need, from the
// command line, the configuration, the compilation database and the tree, in
// that order.
#pragma once

#include "checks/Catalogue.h"
#include "tool/project/Config.h"
#include "tool/project/Database.h"
#include "tool/project/IncludeGraph.h"

namespace cudalint {

/// One file to parse.
struct Unit {
  std::string Path;
  Language Lang = Language::Cuda;
  /// Set for CUDA alone.
  Dialect Compiler;
  CompileFlags Flags;
  /// The names of the checks to run.
  std::set<std::string> Checks;
  /// Exactly these are checked. If empty, the toolkit's and Flags.Targets.
  ArchSet Archs;
  std::optional<Version> MinCuda;
  /// The project's files that it may include.
  std::set<std::string> Includes;
  /// False for host code in which no check could find anything.
  bool NeedsParse = true;

  /// For Clang's -std.
  std::string standard() const;
};

struct ProjectOptions {
  Toolkit Kit;
  /// Where the toolkit's and the system's headers are.
  std::vector<std::string> SystemDirs;
  /// The checks that run unless a list says otherwise, and those that a list
  /// may choose from.
  std::set<std::string> DefaultChecks = defaultCheckNames(),
                        AllowedChecks = allCheckNames();
  /// -p. Empty to look for a database near each file.
  std::string DatabasePath;
  /// From the command line. Its Flags are those after "--".
  FileSettings Given;
  /// For files that have no command of their own: what clang-tidy was given.
  std::optional<CompileFlags> Fallback;
};

class Project {
public:
  explicit Project(ProjectOptions Options) : Options(std::move(Options)) {}

  /// The files that \p Paths name, directly or through their folders, less
  /// those that the configuration excludes.
  llvm::Expected<std::vector<std::string>>
  discover(llvm::ArrayRef<std::string> Paths);

  /// Fails if the file's command or configuration cannot be read.
  llvm::Expected<Unit> unitFor(const std::string &File);

  /// Whether the configuration wants findings of \p Check in \p File, through
  /// whichever file they were found.
  bool wants(const std::string &Check, const std::string &File);

  const SourceScan &scan(const std::string &File) {
    return graphFor(File).scan(File);
  }

  /// The sources in the projects of \p Files that a run over those would lint.
  std::set<std::string> sourcesAround(const std::set<std::string> &Files);

  /// See projectRoot.
  const std::string &rootOf(llvm::StringRef File);

  FileSystem &files() { return *Texts; }

  /// Forgets what it has read of \p File, which may be new or gone.
  void invalidate(const std::string &File);

private:
  IncludeGraph &graphFor(const std::string &File);
  llvm::Expected<const Config *> configFor(const std::string &File);
  llvm::Expected<const Database *> databaseFor(const std::string &File);
  std::set<std::string> checksFor(const Config &Settings,
                                  const std::string &File) const;
  llvm::Expected<CompileFlags> commandFor(const std::string &File);
  llvm::Error addSettings(const Config &Settings, Unit &File) const;

  ProjectOptions Options;
  /// On the heap, as the graphs keep pointing to it when the project moves.
  std::unique_ptr<FileSystem> Texts = std::make_unique<FileSystem>();
  llvm::StringMap<std::string> RootOfFolder, DatabaseOfFolder, ConfigOfFolder;
  std::map<std::string, IncludeGraph> Graphs;
  std::map<std::string, Database> Databases;
  std::map<std::string, Config> Configs;
};

} // namespace cudalint
