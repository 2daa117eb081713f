// One run of Clang in nvcc's dialect, and those who watch it.
#pragma once

#include "tool/passes/Parser.h"
#include "tool/passes/preamble/IncludeRecorder.h"

#include "clang/Frontend/CompilerInstance.h"

namespace cudalint {

class Frontend {
public:
  explicit Frontend(const ParseRequest &Request);

  void execute(clang::FrontendAction &Action);

  /// The action calls this once there is a preprocessor.
  void watch();
  /// And this once the preamble is loaded, to go on from what was seen in it.
  void inherit();

  ArchLog Log;
  IncludedFiles Included;
  clang::CompilerInstance Compiler;
  ParseErrors Errors;
  /// Null unless the file is CUDA. The preprocessor owns it.
  IncludeRecorder *Recorder = nullptr;

private:
  const ParseRequest &Request;
};

bool isInLibrary(const clang::Decl &Declaration);

/// Whether no check can need the body of this function.
bool isBodyUnneeded(const clang::Decl &Declaration);

} // namespace cudalint
