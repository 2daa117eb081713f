// Sorts Clang's errors. None is a finding: most are things that nvcc accepts,
// and the rest mean that code was lost, which makes a file partial.
#pragma once

#include "analysis/PassSummary.h"
#include "toolkit/Toolkit.h"

#include "clang/Basic/Diagnostic.h"

namespace clang {
class CompilerInstance;
class FunctionDecl;
} // namespace clang

namespace cudalint {

struct ArchLog;
class IncludeRecorder;

class ParseErrors : public clang::DiagnosticConsumer {
public:
  struct Error {
    clang::SourceLocation Loc;
    /// The user's line that it stands on or was instantiated from, if any.
    clang::SourceLocation UserLoc;
    ErrorKind What;
    std::string Message;
    /// For a collision, the toolkit's definition.
    clang::SourceLocation Earlier;
    /// The template whose body was being read, if any.
    const clang::FunctionDecl *Template = nullptr;
  };

  ParseErrors(const clang::CompilerInstance &Compiler, const Toolkit &Kit,
              const ArchLog &Log)
      : Compiler(Compiler), Kit(Kit), Log(Log) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Set once the preprocessor exists.
  IncludeRecorder *Recorder = nullptr;

  /// Those that may have cost code.
  std::vector<Error> Errors;
  /// An #error by which the code turns this target down.
  std::optional<Error> RefusedBy;
  /// An error that ended the parse.
  std::optional<Error> Fatal;

private:
  clang::SourceLocation userLine(clang::SourceLocation Loc) const;
  const clang::FunctionDecl *enclosingTemplate() const;
  void noteEarlierDefinition(clang::SourceLocation Loc);

  const clang::CompilerInstance &Compiler;
  const Toolkit &Kit;
  const ArchLog &Log;
  bool LastWasRedefinition = false;
};

} // namespace cudalint
