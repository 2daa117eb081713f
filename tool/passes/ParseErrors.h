// Sorts Clang's errors. None is a finding: most are things that nvcc accepts,
// and the rest mean that code was lost, which makes a file partial.
#pragma once

#include "clang/Basic/Diagnostic.h"

namespace clang {
class CompilerInstance;
}

namespace cudalint {

class ArchTracker;

class ParseErrors : public clang::DiagnosticConsumer {
public:
  struct Error {
    clang::SourceLocation Loc;
    /// The user's line that it stands on or was instantiated from, if any.
    clang::SourceLocation UserLoc;
    unsigned Id;
    std::string Message;
  };

  explicit ParseErrors(const clang::CompilerInstance &Compiler)
      : Compiler(Compiler) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Set once the preprocessor exists.
  const ArchTracker *Tracker = nullptr;

  /// Those that may have cost code.
  std::vector<Error> Errors;
  /// The message of an #error by which the code turns this target down.
  std::optional<std::string> Refusal;
  /// The message of an error that ended the parse.
  std::optional<Error> Fatal;

private:
  clang::SourceLocation userLine(clang::SourceLocation Loc) const;

  const clang::CompilerInstance &Compiler;
};

} // namespace cudalint
