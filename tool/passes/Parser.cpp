#include "tool/passes/Parser.h"

#include "analysis/device/ExecutionSpace.h"
#include "tool/passes/Pause.h"
#include "tool/passes/SkippedBodies.h"
#include "tool/passes/coverage/UnreachedCode.h"
#include "tool/passes/preamble/Preamble.h"
#include "tool/project/Discovery.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"

using namespace clang;

namespace cudalint {
namespace {

class Consumer : public ASTConsumer {
public:
  Consumer(Frontend &Run, llvm::function_ref<void(Parse &)> Inspect)
      : File{Run.Compiler.getASTContext()}, Run(Run), Inspect(Inspect) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *Declaration : Group) {
      auto *Function = dyn_cast<FunctionDecl>(Declaration);
      if (Function && Function->isTemplateInstantiation()) {
        UsedTemplates.insert(Function->getTemplateInstantiationPattern());
        if (Function->getBody())
          File.Instantiations.push_back(Function);
        else if (Function->hasSkippedBody())
          Skipped.push_back(Function);
      } else if (!isInLibrary(*Declaration)) {
        File.UserDecls.push_back(Declaration);
      }
    }
    return true;
  }

  /// nvcc's host pass instantiates no device function. Kernels stay, as the
  /// host's checks read them. After an error, it matters which templates are
  /// used.
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    const ParseRequest &Request = Run.Request;
    if (!Request.Target && !Request.Run.Options.Exhaustive &&
        Run.Errors.Errors.empty() &&
        Run.Compiler.getSema().inTemplateInstantiation() &&
        executionSpace(*Function) == ExecutionSpace::Device)
      Function->setHasSkippedBody();
  }

  /// These come from the preamble, which holds no user's code.
  void HandleInterestingDecl(DeclGroupRef) override {}

  bool shouldSkipFunctionBody(Decl *Declaration) override {
    const Pose *Posing = Run.Request.Posing;
    return isBodyUnneeded(*Declaration, Run.Request.File) ||
           (Run.Request.Skims && isSkimmedOver(*Declaration)) ||
           (Posing &&
            Posing->Settled.contains(
                locate(File.AST.getSourceManager(), Declaration->getLocation())
                    .Path));
  }

  void HandleTranslationUnit(ASTContext &) override {
    if (const Preamble *Base = Run.Request.Base) {
      ASTReader &Reader = *Run.Compiler.getASTReader();
      // Clang lists the top layer first.
      std::vector<const Preamble *> Layers = Base->layers();
      for (auto [Layer, Loaded] : llvm::zip_equal(
               llvm::reverse(Layers), Reader.getModuleManager().pch_modules()))
        for (SourceLocation::UIntTy Raw : Layer->Notes.Errors)
          File.Errors.push_back(Reader.TranslateSourceLocation(
              *Loaded, SourceLocation::getFromRawEncoding(Raw)));
    }
    for (const ParseErrors::Error &Error : Run.Errors.Errors)
      for (SourceLocation Loc : {Error.Loc, Error.UserLoc})
        if (Loc.isValid())
          File.Errors.push_back(Loc);
    File.Branches = Run.Log.Branches;
    File.Tests = Run.Log.Tests;
    File.Unknown = Run.Errors.Unknown;
    File.Releases = std::move(Run.Releases);
    File.Releases.StoodInFor.insert_range(Run.Errors.Redeclared);
    File.IsHeader = kindOf(Run.Request.File.Path) == FileKind::Header;
    File.MissesHeader = !Run.Included.Missing.empty();
    File.HasUnseenLaunches =
        File.MissesHeader || Run.Request.File.Compiler.IsNvrtc;
    const UserTrace *Own = Run.Recorder ? &Run.Recorder->user() : nullptr;
    Parse Result{std::move(File),
                 Run.Log,
                 Run.Included,
                 Run.Errors,
                 Own,
                 UsedTemplates,
                 Run.Request.Skims ? std::nullopt : fileAwaitingBodies(Skipped),
                 Run.Request.Base};
    Inspect(Result);
  }

private:
  ParsedFile File;
  llvm::DenseSet<const FunctionDecl *> UsedTemplates;
  std::vector<const FunctionDecl *> Skipped;
  Frontend &Run;
  llvm::function_ref<void(Parse &)> Inspect;
};

} // namespace

llvm::Error parse(const ParseRequest &Request,
                  llvm::function_ref<void(Parse &)> Inspect) {
  Frontend Run(Request);
  bool Inspected = false;
  auto Hand = [&](Parse &Result) {
    Inspected = true;
    Inspect(Result);
  };
  std::unique_ptr<PPCallbacks> Pause = preparePause(Run);
  Run.run([&] {
    if (Pause)
      Run.Compiler.getPreprocessor().addPPCallbacks(std::move(Pause));
    return std::make_unique<Consumer>(Run, Hand);
  });
  if (Inspected)
    return llvm::Error::success();
  return failure(Run.Errors.Errors.empty() ? "the parser did not start"
                                           : Run.Errors.Errors[0].Message);
}

} // namespace cudalint
