// One run of Clang in nvcc's dialect, and those who watch it.
#pragma once

#include "tool/passes/Parser.h"
#include "tool/passes/preamble/IncludeRecorder.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

namespace cudalint {

/// Each kind of run says what becomes of the tree.
class Frontend : public clang::ASTFrontendAction {
public:
  explicit Frontend(const ParseRequest &Request);

  void run();

  ArchLog Log;
  IncludedFiles Included;
  clang::CompilerInstance Compiler;
  ParseErrors Errors;
  /// Null unless the file is CUDA. The preprocessor owns it.
  IncludeRecorder *Recorder = nullptr;

  const ParseRequest &Request;

protected:
  virtual std::unique_ptr<clang::ASTConsumer> makeConsumer() = 0;

  /// Goes on from what was seen in the preamble, and parses.
  void ExecuteAction() override;

private:
  /// Sets up the watchers.
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &, llvm::StringRef) final;
};

bool isInLibrary(const clang::Decl &Declaration);

/// Whether no check can need the body of this function.
bool isBodyUnneeded(const clang::Decl &Declaration);

} // namespace cudalint
