#include "tool/passes/preamble/Preamble.h"

#include "tool/passes/Frontend.h"

#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using namespace clang;

namespace cudalint {
namespace {

class Scan : public PreprocessorFrontendAction {
public:
  explicit Scan(Frontend &Run) : Run(Run) {}

  Plan Steps;

private:
  void ExecuteAction() override {
    Run.watch(/*ReadsPlan=*/false);
    Preprocessor &PP = Run.Compiler.getPreprocessor();
    PP.IgnorePragmas();
    PP.EnterMainSourceFile();
    PP.LexTokensUntilEOF();
    Steps = planPreamble(Run.Recorder->user(), Run.Recorder->takeLibraries());
  }

  Frontend &Run;
};

class Writer : public PCHGenerator {
public:
  Writer(CompilerInstance &Compiler, std::shared_ptr<PCHBuffer> Buffer)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(), "",
                     "", std::move(Buffer), Compiler.getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/true, /*IncludeTimestamps=*/false),
        Compiler(Compiler) {}

  bool shouldSkipFunctionBody(Decl *Declaration) override {
    return isBodyUnneeded(*Declaration);
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    // Every parse would load all of these, for errors that we ignore.
    Compiler.getSema().DeclsToCheckForDeferredDiags.clear();
    PCHGenerator::HandleTranslationUnit(AST);
  }

private:
  CompilerInstance &Compiler;
};

class Build : public ASTFrontendAction {
public:
  Build(Frontend &Run, const Plan &Steps) : Run(Run), Steps(Steps) {}

  Preamble Built;

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Run.watch(/*ReadsPlan=*/true);
    return std::make_unique<Writer>(Compiler, Buffer);
  }

  void EndSourceFileAction() override {
    PreambleNotes &Notes = Built.Notes;
    Notes.Trace = Run.Recorder->takeLibraries();
    Notes.Usable = Buffer->IsComplete && !Run.Errors.Fatal &&
                   !Run.Errors.Refusal && Notes.Trace.FirstUnfit == NoStep &&
                   Run.Recorder->user().Headers.size() == Steps.size();
    if (!Notes.Usable)
      return;
    Notes.Regions = std::move(Run.Log.Regions);
    for (auto [Name, Differs] : Run.Log.Macros)
      Notes.Macros.emplace_back(Name->getName(), Differs);
    for (const ParseErrors::Error &Error : Run.Errors.Errors)
      if (Error.Loc.isValid())
        Notes.Errors.push_back(Error.Loc.getRawEncoding());
    Notes.MissingHeaders = Run.Included.Missing;
    Built.Owner = std::make_unique<llvm::SmallVectorMemoryBuffer>(
        std::move(Buffer->Data), /*RequiresNullTerminator=*/false);
    Built.Tree = Built.Owner->getBuffer();
  }

  Frontend &Run;
  const Plan &Steps;
  std::shared_ptr<PCHBuffer> Buffer = std::make_shared<PCHBuffer>();
};

} // namespace

Plan proposePlan(const ParseRequest &Request) {
  Frontend Run(Request);
  Scan Action(Run);
  Run.execute(Action);
  return std::move(Action.Steps);
}

Preamble buildPreamble(const ParseRequest &Request, const Plan &Steps) {
  std::string Source = sourceOf(Steps);
  Frontend Run(Request);
  auto &Files = Run.Compiler.getFrontendOpts().Inputs;
  Files = {{llvm::MemoryBufferRef(Source, "<preamble>"), Files[0].getKind(),
            /*IsSystem=*/true}};
  Run.Compiler.getPreprocessorOpts().clearRemappedFiles();
  Run.Compiler.getLangOpts().CompilingPCH = true;
  // Otherwise every parse would instantiate what the headers themselves use.
  Run.Compiler.getLangOpts().PCHInstantiateTemplates = true;
  Build Action(Run, Steps);
  Run.execute(Action);
  return std::move(Action.Built);
}

} // namespace cudalint
