// The command line. One table drives the parser and the help.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <variant>
#include <vector>

namespace cudalint {

/// The options as written. Commands check the values that they use.
struct Options {
  std::vector<std::string> Paths;
  std::optional<std::vector<std::string>> NvccFlags;

  std::string Archs, Checks, Database, CudaPath, MinCuda, Jobs;
  std::string Output, Baseline, WriteBaseline, ChangedSince, Shard;
  std::string CacheDir, CacheSize, Timeout, MaxMemory;
  std::string MaxFileSize, MaxIncludeDepth, MaxTemplateDepth;
  std::string Format = "text", Colour = "auto";
  bool Strict = false, Exhaustive = false, Verbose = false, NoCache = false;
  bool Fix = false, Diff = false, UnsafeFixes = false;
  bool SupportMatrix = false, WithIncluders = false, UnusedNolint = false;
  bool ExportCommands = false, PluginPath = false;
  bool ListChecks = false, Help = false, Version = false;
};

struct OptionInfo {
  const char *Name;
  /// 0 if it has no one-letter form.
  char Letter;
  /// Empty for a switch. A choice is written "a|b|c".
  llvm::StringRef Value;
  std::variant<bool Options::*, std::string Options::*> Sets;
  llvm::StringRef Help;
  /// Whether a second use adds to a comma-separated list.
  bool Repeats = false;

  /// "-j, --jobs=N".
  std::string usage() const {
    return (Letter ? std::string{'-', Letter, ',', ' '} : "") + "--" + Name +
           (Value.empty() ? "" : "=") + Value.str();
  }
};

llvm::ArrayRef<OptionInfo> optionTable();

/// \p Arguments are those after the program's name.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<std::string> Arguments);

/// A positive whole number, or \p Default if \p Text is empty.
llvm::Expected<unsigned> parseCount(llvm::StringRef Option,
                                    llvm::StringRef Text, unsigned Default);

} // namespace cudalint
