// Runs Clang for one pass, and lends out the tree while it is alive.
#pragma once

#include "analysis/Pass.h"
#include "tool/passes/ArchTracker.h"
#include "tool/passes/LintUnit.h"
#include "tool/passes/ParseErrors.h"

#include "llvm/ADT/DenseSet.h"

namespace clang {
class CompilerInvocation;
}

namespace cudalint {

struct Preamble;
struct UserTrace;

/// Shows the user's code the version macros of another release.
struct Pose {
  Version Release;
  /// The user's files whose functions need no bodies.
  std::set<std::string> Settled;
};

struct ParseRequest {
  /// From createInvocation.
  const clang::CompilerInvocation &HostSettings;
  const LintContext &Run;
  const Unit &File;
  const TargetSpace &Space;
  /// What the user's files are compiled for, and what the libraries' are.
  PassTarget Target, Libraries;

  /// Gains what the parse asks of the file system.
  Inputs &Read;
  const Preamble *Base = nullptr;
  const Pose *Posing = nullptr;
  /// See coverage/UnreachedCode.h.
  bool Skims = false;
};

struct IncludedFiles {
  /// The user's files that were read, as pathOf names them.
  std::set<std::string> UserFiles;
  /// The #include names that were not found, in order.
  std::vector<std::string> Missing;
  /// For each reading of a user's file, the offsets of the branches that were
  /// not taken: from a directive to the end of a later one.
  std::map<clang::FileID, std::map<unsigned, unsigned>> Skipped;
};

struct Parse {
  ParsedFile File;
  const ArchLog &Log;
  const IncludedFiles &Included;
  const ParseErrors &Errors;
  /// Null unless the file is CUDA.
  const UserTrace *Own;
  /// The templates that were instantiated, with or without success.
  const llvm::DenseSet<const clang::FunctionDecl *> &UsedTemplates;
  /// A body that was left out may have instantiated more of this file's code.
  std::optional<std::string> LacksBodies;
  const Preamble *Base;
};

/// Fails if Clang could not start on the file.
llvm::Error parse(const ParseRequest &Request,
                  llvm::function_ref<void(Parse &)> Inspect);

/// The parser's errors in the user's code, as plain data.
std::vector<LostCode> findLostCode(Pass &P, const Parse &Parsed);

} // namespace cudalint
