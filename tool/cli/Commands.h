// The commands. Each returns its exit status, or the error that makes it 2.
#pragma once

#include "tool/cli/Options.h"

namespace cudalint {

enum ExitStatus { Clean = 0, HasFindings = 1, CouldNotRun = 2 };

constexpr const char *ExitStatusHelp =
    "0 no findings, 1 findings, 2 could not do the job.";

struct CommandInfo {
  /// Empty for linting, which needs no word.
  llvm::StringRef Name;
  llvm::StringRef Arguments, Help;
  /// Null for the commands that read their own options.
  llvm::Expected<ExitStatus> (*Run)(const Options &);

  std::string usage() const {
    return ("cudalint " + Name + (Name.empty() ? "" : " ") + Arguments).str();
  }
};

/// Linting comes first.
llvm::ArrayRef<CommandInfo> commandTable();

llvm::Expected<ExitStatus> lint(const Options &Given);
llvm::Expected<ExitStatus> merge(const Options &Given);
llvm::Expected<ExitStatus> init(const Options &Given);
llvm::Expected<ExitStatus> explain(const Options &Given);
llvm::Expected<ExitStatus> printManual(const Options &Given);
llvm::Expected<ExitStatus> printCompletion(const Options &Given);
llvm::Expected<ExitStatus> exportCompileCommands(const Options &Given);
llvm::Expected<ExitStatus> printPluginPath();
/// These become other programs, so they return only with an error.
llvm::Error verify(llvm::ArrayRef<std::string> Arguments);
llvm::Error doctor(llvm::ArrayRef<std::string> Arguments);

void printHelp();
void printChecks();

} // namespace cudalint
