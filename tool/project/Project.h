// Turns a file's path into what the parser and the checks need, from the
// command line, the configuration, the compilation database, the build files
// and the tree, in that order.
#pragma once

#include "checks/Catalogue.h"
#include "tool/project/BuildFiles.h"
#include "tool/project/Config.h"
#include "tool/project/Database.h"
#include "tool/project/IncludeGraph.h"
#include "tool/project/Unit.h"

namespace cudalint {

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
  /// For what is read from build files, and made from them.
  StoreSettings Storage;
  /// The program or plugin, to whose build that belongs.
  std::string OwnFile;
  /// Fill in Unit::Origins.
  bool KeepsOrigins = false;
};

/// A source that another file compiles as it runs.
struct EmbeddedUnit {
  Unit Build;
  /// Its text, and its headers'. They are among the project's buffers.
  std::vector<FileSystem::Text> Buffers;
  /// Where its text starts.
  Location Place;
  /// Why it cannot count as checked.
  std::vector<Reason> Reasons;
};

class Project {
public:
  explicit Project(ProjectOptions Options) : Options(std::move(Options)) {}

  /// The files that \p Paths name, directly or through their folders, less
  /// those that the configuration excludes.
  llvm::Expected<std::vector<std::string>>
  discover(llvm::ArrayRef<std::string> Paths);

  /// Whether a run over its folder would lint \p File, had it been saved.
  llvm::Expected<bool> isWanted(const std::string &File);

  /// The real path of a file that is to be linted. If \p Path is a link, the
  /// file is built from there.
  std::string enter(llvm::StringRef Path);

  /// Fails if the file's command or configuration cannot be read.
  llvm::Expected<Unit> unitFor(const std::string &File);

  /// For a source that \p Outer compiles. Adds its buffers to files().
  llvm::Expected<EmbeddedUnit> unitFor(EmbeddedSource Found, const Unit &Outer);

  /// For each file that one of \p Files may include, those that name it. It
  /// looks at a header once, where a unit for each would do so again and again.
  std::map<std::string, std::set<std::string>>
  includersBelow(const std::set<std::string> &Files);

  /// The names of the checks that run on \p File.
  std::set<std::string> checksFor(const std::string &File);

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

  const BuildFiles &buildFiles() const { return Described; }
  const Store &store();

  /// Forgets what it has read of \p File, which may be new or gone.
  void invalidate(const std::string &File);
  /// The same for a C or C++ file of which only the text has changed.
  void rescan(const std::string &File);

  /// The paths that may give \p File its settings, whether they exist or not.
  std::set<std::string> settingsOf(const std::string &File);

private:
  IncludeGraph &graphFor(const std::string &File);
  llvm::Expected<const Config *> configFor(const std::string &File);
  llvm::Expected<const Database *> databaseFor(const std::string &File);
  std::vector<std::string> ownSources(const std::string &Top);
  bool isStatedCuda(const std::string &File);

  // In Units.cpp.
  llvm::Expected<std::vector<Unit>> buildsOf(const std::string &File);
  CompileFlags guessFlags(const std::string &File, const Database *Commands);
  CompileFlags borrowFlags(llvm::ArrayRef<const CompileCommand *> Neighbours);
  std::vector<Unit> readBuildsOf(const std::string &File,
                                 const std::string &Place);
  /// Those of the file \p Subject. \p WithFlags is for nvcc's flags among them.
  llvm::Error addSettings(Unit &Build, const std::string &Subject,
                          bool WithFlags = true);
  void addContents(Unit &Build, bool HasCommand);

  ProjectOptions Options;
  /// On the heap, as the graphs keep pointing to it when the project moves.
  std::unique_ptr<FileSystem> Texts = std::make_unique<FileSystem>();
  llvm::StringMap<std::string> RootOfFolder, DatabaseOfFolder, ConfigOfFolder;
  /// For each real path, those under which it was entered.
  std::map<std::string, std::set<std::string>> Entered;
  std::map<std::string, IncludeGraph> Graphs;
  std::map<std::string, Database> Databases;
  std::map<std::string, Config> Configs;
  BuildFiles Described;
  /// Made when it is first needed.
  std::unique_ptr<Store> Stored;
  /// By the folder, and whether they are for CUDA.
  std::map<std::pair<std::string, bool>, CompileFlags> Borrowed;
};

} // namespace cudalint
