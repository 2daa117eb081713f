// The command line. One table drives the parser and the help.
#pragma once

#include "support/OptionTable.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cudalint {

/// The options as written. Commands check the values that they use.
struct Options : CommandLine {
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

const OptionTable<Options> &optionTable();

/// \p Arguments are those after the program's name. Throws a Refusal.
Options parseOptions(llvm::ArrayRef<std::string> Arguments);

} // namespace cudalint
