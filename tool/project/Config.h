// .cudalint.yaml.
#pragma once

#include "toolkit/Toolkit.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace cudalint {

constexpr llvm::StringLiteral ConfigFileName = ".cudalint.yaml";

/// What can be set for a file, by the configuration and the command line.
struct FileSettings {
  /// Lists for selectChecks, to be applied in order.
  std::vector<std::string> Checks;
  /// Empty unless stated.
  ArchSet Archs;
  /// Absolute.
  std::vector<std::string> IncludePaths;
  std::vector<std::string> Defines;
  /// nvcc's flags. Stating any makes the file's flags known.
  std::optional<std::vector<std::string>> Flags;
  /// The oldest CUDA release that the project supports.
  std::optional<Version> MinCuda;

  /// Lists grow; single values are replaced.
  void apply(const FileSettings &Later);
};

class Config {
public:
  /// Errors name the file and the line. Architectures are checked against
  /// \p Kit.
  static llvm::Expected<Config> parse(llvm::StringRef Text,
                                      llvm::StringRef Path, const Toolkit &Kit);

  /// The folder from which its paths and globs start.
  const std::string &folder() const { return Folder; }

  bool excludes(llvm::StringRef File) const;
  FileSettings settingsFor(llvm::StringRef File) const;

private:
  friend class ConfigReader;

  struct Override {
    std::vector<std::string> Paths;
    FileSettings Settings;
  };

  bool matches(const std::vector<std::string> &Globs,
               llvm::StringRef File) const;

  std::string Folder;
  FileSettings Defaults;
  std::vector<std::string> Excludes;
  std::vector<Override> Overrides;
};

/// Matches a relative path as .gitignore does: `*` stays within a name, `**`
/// does not, a glob with no slash matches at any depth, and a folder stands for
/// all that is in it.
bool matchesPathGlob(llvm::StringRef Glob, llvm::StringRef Path);

} // namespace cudalint
