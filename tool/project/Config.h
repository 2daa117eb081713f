// Reads .cudalint.yaml, and tells which of its settings apply to a file.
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
  /// The dialect, if it is stated.
  std::optional<bool> ForNvrtc;
  /// What is read before the file: absolute paths, and texts, which have a line
  /// break.
  std::vector<std::string> Prelude;
  /// The oldest and the newest CUDA release that the project supports.
  std::optional<Version> MinCuda, MaxCuda;

  /// Fails if those two leave no release.
  llvm::Error checkReleases() const;

  /// Lists grow; single values are replaced.
  void apply(const FileSettings &Later);
};

struct Config {
  struct Override {
    std::vector<std::string> Paths;
    FileSettings Settings;
  };

  /// Where its paths and globs start.
  std::string Folder;
  FileSettings Defaults;
  std::vector<std::string> Excludes;
  std::vector<Override> Overrides;

  /// Errors name the file and the line. Architectures are checked against
  /// \p Kit.
  static llvm::Expected<Config> parse(llvm::StringRef Text,
                                      llvm::StringRef Path, const Toolkit &Kit);

  bool excludes(llvm::StringRef File) const;
  FileSettings settingsFor(llvm::StringRef File) const;
};

} // namespace cudalint
