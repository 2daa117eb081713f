// One run of Clang in nvcc's dialect, and those who watch it.
#pragma once

#include "tool/passes/Parser.h"
#include "tool/passes/preamble/IncludeRecorder.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

namespace cudalint {

class Frontend : public clang::ASTFrontendAction {
public:
  explicit Frontend(const ParseRequest &Request);

  using ConsumerFactory =
      llvm::function_ref<std::unique_ptr<clang::ASTConsumer>()>;
  /// \p Make says what becomes of the tree, once the watchers are set up.
  void run(ConsumerFactory Make);

  ArchLog Log;
  ReleaseLog Releases;
  IncludedFiles Included;
  clang::CompilerInstance Compiler;
  ParseErrors Errors;
  /// Null unless the file is CUDA. The preprocessor owns it.
  IncludeRecorder *Recorder = nullptr;
  const ParseRequest &Request;

protected:
  /// Goes on from what was seen in the preamble, and parses.
  void ExecuteAction() override;

private:
  /// Sets up the watchers.
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &, llvm::StringRef) final;

  ConsumerFactory MakeConsumer;
};

/// Makes \p PP go on after a missing header, stop at the limit on nested ones,
/// never take the project's own headers for a library's, and show the user's
/// code the macros of GCC, nvcc's host compiler, in place of Clang's, and those
/// of its own target and pose in place of the libraries'.
void installDialectHooks(clang::Preprocessor &PP, const ParseRequest &Request,
                         IncludedFiles &Files);

/// Whether \p Folder holds the user's code, though it is searched last.
bool isUsersLastFolder(const Unit &File, llvm::StringRef Folder);

} // namespace cudalint
