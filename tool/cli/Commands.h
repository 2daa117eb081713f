// The command line: its options and its commands. Each command returns its exit
// status, or throws the Refusal that makes it 2.
#pragma once

#include "support/OptionTable.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cudalint {

/// The options as written. Commands check the values that they use.
struct Options : CommandLine {
  std::string Archs, Checks, Database, CudaPath, MinCuda, MaxCuda, Jobs;
  std::string Output, Baseline, WriteBaseline, ChangedSince, Shard, StdinName;
  std::string CacheDir, CacheSize, Timeout, MaxMemory;
  std::string MaxFileSize, MaxIncludeDepth, MaxTemplateDepth;
  std::string Format = "text", Colour = "auto";
  bool Strict = false, Exhaustive = false, Verbose = false, NoCache = false;
  bool Fix = false, Diff = false, UnsafeFixes = false;
  bool SupportMatrix = false, WithIncluders = false, UnusedNolint = false;
  bool ShowFlags = false, ExportCommands = false, PluginPath = false;
  bool ListChecks = false, Help = false, Version = false, Stdio = false;
};

/// Every option, for the parser, the help and the completions.
const OptionTable<Options> &optionTable();

/// \p Arguments are those after the program's name. Throws a Refusal.
Options parseOptions(llvm::ArrayRef<std::string> Arguments);

enum ExitStatus { Clean = 0, HasFindings = 1, CouldNotRun = 2 };

constexpr const char *ExitStatusHelp =
    "0 no findings, 1 findings, 2 could not do the job.";

/// Where the libraries' errors end: as a Refusal.
inline void require(llvm::Error Failed) {
  if (Failed)
    throw Refusal(toString(std::move(Failed)));
}
template <class T> T require(llvm::Expected<T> Value) {
  require(Value.takeError());
  return std::move(*Value);
}

struct CommandInfo {
  /// Empty for linting, which needs no word.
  llvm::StringRef Name;
  llvm::StringRef Arguments, Help;
  /// Null for the commands that read their own options.
  ExitStatus (*Run)(const Options &);

  std::string usage() const {
    return ("cudalint " + Name + (Name.empty() ? "" : " ") + Arguments).str();
  }
};

/// Linting comes first.
llvm::ArrayRef<CommandInfo> commandTable();

ExitStatus lint(const Options &Given);
ExitStatus serve(const Options &Given);
ExitStatus merge(const Options &Given);
ExitStatus init(const Options &Given);
ExitStatus explain(const Options &Given);
ExitStatus printManual(const Options &Given);
ExitStatus printCompletion(const Options &Given);
ExitStatus exportCompileCommands(const Options &Given);
ExitStatus showFlags(const Options &Given);
ExitStatus printPluginPath();
/// These become other programs, or run them.
ExitStatus verify(llvm::ArrayRef<std::string> Arguments);
[[noreturn]] void doctor(llvm::ArrayRef<std::string> Arguments);

void printHelp();
void printChecks();

} // namespace cudalint
