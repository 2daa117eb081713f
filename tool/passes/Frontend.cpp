#include "tool/passes/Frontend.h"

#include "tool/passes/Invocation.h"
#include "tool/passes/ReleaseTracker.h"
#include "tool/passes/preamble/Preamble.h"

#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace cudalint {

Frontend::Frontend(const ParseRequest &Request)
    : Compiler(std::make_shared<CompilerInvocation>(Request.HostSettings)),
      Errors(Compiler, Request.Run.Machine.Kit, Log), Request(Request) {
  const LintOptions &Options = Request.Run.Options;
  PreprocessorOptions &Macros = Compiler.getPreprocessorOpts();
  for (const auto &[Name, Value] : archMacros(Request.Libraries))
    Macros.addMacroDef(Name + "=" + std::to_string(Value));
  Compiler.getFrontendOpts().SkipFunctionBodies = !Options.Exhaustive;
  Compiler.getLangOpts().InstantiationDepth = Options.Limits.TemplateDepth;

  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Memory->addFile(
      PreludePath, 0,
      llvm::MemoryBuffer::getMemBuffer(Request.File.Compiler.Prelude));
  if (Request.Base) {
    // Each layer names the one below it.
    for (auto [Index, Layer] : llvm::enumerate(Request.Base->layers())) {
      std::string &Path = Macros.ImplicitPCHInclude;
      Path = "/<cudalint>/" + std::to_string(Index) + ".pch";
      Memory->addFile(Path, 0,
                      llvm::MemoryBuffer::getMemBuffer(
                          Layer->Tree, Path, /*RequiresNullTerminator=*/false));
    }
    // The cache has checked more than Clang would, and by content.
    Macros.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
    Macros.AllowPCHWithCompilerErrors = true;
    // The preamble has these, and its headers may have changed them.
    Macros.Macros.clear();
    Macros.Includes = Request.File.Flags.ForcedIncludes;
  }
  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      recordingFileSystem(Request.Run.Files, Request.Read,
                          Options.Limits.FileBytes));
  Files->pushOverlay(Memory);
  Compiler.setVirtualFileSystem(Files);
}

void Frontend::run(ConsumerFactory Make) {
  MakeConsumer = Make;
  Compiler.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  Compiler.ExecuteAction(*this);
}

void Frontend::ExecuteAction() {
  if (Request.Base) {
    const PreambleNotes &Notes = Request.Base->Notes;
    Log.Regions = Notes.Regions;
    Included.Missing = Notes.MissingHeaders;
    for (const auto &[Name, Differs] : Notes.Macros)
      Log.Macros[Compiler.getPreprocessor().getIdentifierInfo(Name)] = Differs;
  }
  // This late, it changes no macro, and so no library.
  if (Request.File.HasLooseConstants && getTranslationUnitKind() == TU_Complete)
    Compiler.getLangOpts().CPlusPlus23 = true;
  ASTFrontendAction::ExecuteAction();
}

std::unique_ptr<ASTConsumer> Frontend::CreateASTConsumer(CompilerInstance &,
                                                         StringRef) {
  Preprocessor &PP = Compiler.getPreprocessor();
  installDialectHooks(PP, Request, Included);
  installReleaseTracker(PP, Request, Releases);
  if (Compiler.getLangOpts().CUDA) {
    auto Includes = std::make_unique<IncludeRecorder>(
        PP, Request.Base ? &Request.Base->Notes.Trace : nullptr);
    Errors.Recorder = Recorder = Includes.get();
    PP.addPPCallbacks(std::move(Includes));
    installArchTracker(PP, Request, Log, *Recorder);
  }
  return MakeConsumer();
}

} // namespace cudalint
