// Runs Clang for one pass, and lends out the tree while it is alive.
#pragma once

#include "checks/Pass.h"
#include "tool/passes/ArchTracker.h"
#include "tool/passes/DialectHooks.h"
#include "tool/passes/ParseErrors.h"
#include "tool/project/Paths.h"

namespace clang {
class CompilerInvocation;
}

namespace cudalint {

struct ParseRequest {
  /// From createInvocation.
  const clang::CompilerInvocation &HostSettings;
  const Toolkit &Kit;
  const TargetSpace &Space;
  /// What the user's files are compiled for, and what the libraries' are. The
  /// ArchLog speaks for the second.
  PassTarget Target, Libraries;
  const Overlay &Edited;

  /// Parse the bodies that no check needs, too.
  bool Exhaustive = false;
};

struct Parse {
  ParsedFile File;
  const ArchLog &Log;
  const IncludedFiles &Included;
  const ParseErrors &Errors;
};

/// Fails if Clang could not start on the file.
llvm::Error parse(const ParseRequest &Request,
                  llvm::function_ref<void(Parse &)> Inspect);

} // namespace cudalint
