// Sorts Clang's errors. None is a finding by itself: most are things that nvcc
// accepts, and the rest mean that code was lost.
#pragma once

#include "analysis/Pass.h"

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
    /// Clang refused an expression that nvcc may take as a constant.
    bool MayBeConstant = false;
    /// The function whose body was being read or instantiated, if any.
    const clang::FunctionDecl *Function = nullptr;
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
  std::vector<UnknownName> Unknown;
  /// The names that the user's code declares against an earlier declaration.
  std::vector<std::string> Redeclared;
  /// An #error by which the code turns this target down.
  std::optional<Error> RefusedBy;
  /// An error that ended the parse.
  std::optional<Error> Fatal;

private:
  clang::SourceLocation userLine(clang::SourceLocation Loc) const;
  const clang::FunctionDecl *enclosingFunction() const;
  void readNote(const clang::Diagnostic &Info);
  void noteEarlierDefinition(clang::SourceLocation Loc);

  const clang::CompilerInstance &Compiler;
  const Toolkit &Kit;
  const ArchLog &Log;
  /// Of the last error, to which notes belong. 0 if it is not in Errors.
  unsigned LastId = 0;
};

} // namespace cudalint
