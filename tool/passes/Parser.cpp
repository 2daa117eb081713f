#include "tool/passes/Parser.h"

#include "checks/analysis/ExecutionSpace.h"
#include "tool/passes/Dialect.h"
#include "tool/project/Paths.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cudalint {
namespace {

struct Observations {
  Observations(const CompilerInstance &Compiler, const Toolkit &Kit)
      : Errors(Compiler, Kit) {}

  ArchLog Log;
  IncludedFiles Included;
  ParseErrors Errors;
};

class Consumer : public ASTConsumer {
public:
  Consumer(ASTContext &AST, Observations &Seen,
           llvm::function_ref<void(Parse &)> Inspect)
      : File{AST}, Seen(Seen), Inspect(Inspect) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *Declaration : Group) {
      auto *Function = dyn_cast<FunctionDecl>(Declaration);
      if (Function && Function->isTemplateInstantiation()) {
        if (Function->getBody())
          File.Instantiations.push_back(Function);
      } else if (!isInLibrary(*Declaration)) {
        File.UserDecls.push_back(Declaration);
      }
    }
    return true;
  }

  /// A library's host code matters only where it can launch a kernel with the
  /// user's types, and that takes a template.
  bool shouldSkipFunctionBody(Decl *Declaration) override {
    const FunctionDecl *Function = Declaration->getAsFunction();
    if (!Function || !isInLibrary(*Function))
      return false;
    if (!File.AST.getLangOpts().CUDA)
      return true;
    if (executionSpace(*Function) != ExecutionSpace::Host)
      return false;
    return !Function->isTemplated() || isInStandardLibrary(*Function);
  }

  void HandleTranslationUnit(ASTContext &) override {
    for (const ParseErrors::Error &Error : Seen.Errors.Errors)
      for (SourceLocation Loc : {Error.Loc, Error.UserLoc})
        if (Loc.isValid())
          File.Errors.push_back(Loc);
    File.Branches = Seen.Log.Branches;
    File.Tests = Seen.Log.Tests;
    Parse Result{std::move(File), Seen.Log, Seen.Included, Seen.Errors};
    Inspect(Result);
  }

private:
  bool isInLibrary(const Decl &Declaration) const {
    return File.AST.getSourceManager().isInSystemHeader(
        Declaration.getLocation());
  }

  static bool isInStandardLibrary(const Decl &Declaration) {
    const NamespaceDecl *Outermost = nullptr;
    for (auto *Context = Declaration.getDeclContext(); Context;
         Context = Context->getParent())
      if (const auto *Namespace = dyn_cast<NamespaceDecl>(Context))
        Outermost = Namespace;
    return Outermost &&
           llvm::is_contained({"std", "__gnu_cxx"}, Outermost->getName());
  }

  ParsedFile File;
  Observations &Seen;
  llvm::function_ref<void(Parse &)> Inspect;
};

class Action : public ASTFrontendAction {
public:
  Action(const ParseRequest &Request, Observations &Seen,
         llvm::function_ref<void(Parse &)> Inspect)
      : Request(Request), Seen(Seen), Inspect(Inspect) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    installDialectHooks(PP, Request.Target, Request.Libraries, Seen.Included);
    if (Compiler.getLangOpts().CUDA) {
      auto Tracker = std::make_unique<ArchTracker>(PP, Request.Space,
                                                   Request.Libraries, Seen.Log);
      Seen.Errors.Tracker = Tracker.get();
      PP.addPPCallbacks(std::move(Tracker));
    }
    return std::make_unique<Consumer>(Compiler.getASTContext(), Seen, Inspect);
  }

private:
  const ParseRequest &Request;
  Observations &Seen;
  llvm::function_ref<void(Parse &)> Inspect;
};

} // namespace

llvm::Error parse(const ParseRequest &Request,
                  llvm::function_ref<void(Parse &)> Inspect) {
  auto Settings = std::make_shared<CompilerInvocation>(Request.HostSettings);
  for (const auto &[Name, Value] : archMacros(Request.Libraries))
    Settings->getPreprocessorOpts().addMacroDef(Name + "=" +
                                                std::to_string(Value));
  for (const auto &[Path, Text] : Request.Edited)
    Settings->getPreprocessorOpts().addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBuffer(Text, Path).release());
  Settings->getFrontendOpts().SkipFunctionBodies = !Request.Exhaustive;

  CompilerInstance Compiler(Settings);
  Observations Seen(Compiler, Request.Kit);
  Compiler.setVirtualFileSystem(createFileSystem());
  Compiler.createDiagnostics(&Seen.Errors, /*ShouldOwnClient=*/false);
  bool Inspected = false;
  auto InspectOnce = [&](Parse &Result) {
    Inspected = true;
    Result.File.ForDevice = Request.Target.has_value();
    Inspect(Result);
  };
  Action Run(Request, Seen, InspectOnce);
  Compiler.ExecuteAction(Run);
  if (Inspected)
    return llvm::Error::success();
  return failure(Seen.Errors.Errors.empty() ? "the parser did not start"
                                            : Seen.Errors.Errors[0].Message);
}

} // namespace cudalint
