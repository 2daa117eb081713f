#include "tool/passes/preamble/Preamble.h"

#include "tool/passes/Frontend.h"
#include "tool/passes/SkippedBodies.h"

#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudalint {
namespace {

/// About what <iostream> comes to. Each layer slows every lookup a little.
constexpr size_t HeavyTokens = 100000, MaxSharedLayers = 2;

/// Only preprocesses.
struct PlanProposer : Frontend {
  using Frontend::Frontend;

  void ExecuteAction() override {
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.IgnorePragmas();
    PP.EnterMainSourceFile();
    PP.LexTokensUntilEOF();
    Steps = planPreamble(Recorder->user(), Recorder->takeLibraries());
    for (size_t I = 0, Layers = 0; I < Steps.size() && Layers < MaxSharedLayers;
         ++I) {
      Steps[I].EndsLayer = Recorder->weightOf(I + 1) > HeavyTokens;
      Layers += Steps[I].EndsLayer;
    }
  }

  PreamblePlan Steps;
};

class Writer : public PCHGenerator {
public:
  Writer(CompilerInstance &Compiler, const Unit &File,
         std::shared_ptr<PCHBuffer> Buffer)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(), "",
                     "", std::move(Buffer), Compiler.getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/true, /*IncludeTimestamps=*/false),
        Compiler(Compiler), File(File) {}

  bool shouldSkipFunctionBody(Decl *Declaration) override {
    return isBodyUnneeded(*Declaration, File);
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    // Every parse would load all of these, for errors that we ignore.
    Compiler.getSema().DeclsToCheckForDeferredDiags.clear();
    PCHGenerator::HandleTranslationUnit(AST);
  }

private:
  CompilerInstance &Compiler;
  const Unit &File;
};

struct LayerBuilder : Frontend {
  LayerBuilder(const ParseRequest &Request, size_t StepCount)
      : Frontend(Request), StepCount(StepCount) {}

  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  void EndSourceFileAction() override {
    PreambleNotes &Notes = Built.Notes;
    Notes.Trace = Recorder->takeLibraries();
    Notes.Usable = Buffer->IsComplete && !Errors.Fatal && !Errors.RefusedBy &&
                   Notes.Trace.FirstUnfit == NoStep &&
                   Recorder->user().Headers.size() == StepCount;
    if (!Notes.Usable)
      return;
    Notes.Regions = std::move(Log.Regions);
    for (auto [Name, Differs] : Log.Macros)
      Notes.Macros.emplace_back(Name->getName(), Differs);
    for (const ParseErrors::Error &Error : Errors.Errors)
      if (Error.Loc.isValid())
        Notes.Errors.push_back(Error.Loc.getRawEncoding());
    Notes.MissingHeaders = Included.Missing;
    Built.Owner = std::make_unique<llvm::SmallVectorMemoryBuffer>(
        std::move(Buffer->Data), /*RequiresNullTerminator=*/false);
    Built.Tree = Built.Owner->getBuffer();
    Notes.TreeHash = llvm::xxh3_64bits(Built.Tree);
  }

  Preamble Built;
  size_t StepCount;
  std::shared_ptr<PCHBuffer> Buffer = std::make_shared<PCHBuffer>();
};

} // namespace

static bool isUsers(const HeaderSearchOptions::Entry &Folder) {
  return Folder.Group == frontend::Quoted || Folder.Group == frontend::Angled;
}

std::vector<const Preamble *> Preamble::layers() const {
  std::vector<const Preamble *> Chain;
  for (const Preamble *Layer = this; Layer; Layer = Layer->Below.get())
    Chain.insert(Chain.begin(), Layer);
  return Chain;
}

PreamblePlan proposePlan(const ParseRequest &Request) {
  PlanProposer Run(Request);
  Run.run([] { return std::make_unique<ASTConsumer>(); });
  return std::move(Run.Steps);
}

Preamble buildLayer(const ParseRequest &Request, ArrayRef<PreambleStep> Steps,
                    size_t First) {
  std::string Source = sourceOf(Steps, First);
  LayerBuilder Run(Request, Steps.size());
  auto &Files = Run.Compiler.getFrontendOpts().Inputs;
  Files = {{llvm::MemoryBufferRef(Source, "<preamble>"), Files[0].getKind(),
            /*IsSystem=*/true}};

  std::erase_if(Run.Compiler.getHeaderSearchOpts().UserEntries,
                [&](const HeaderSearchOptions::Entry &Folder) {
                  return isUsers(Folder) ||
                         isUsersLastFolder(Request.File, Folder.Path);
                });
  // Forced includes count as the first lines of the user's file.
  std::vector<std::string> &Forced =
      Run.Compiler.getPreprocessorOpts().Includes;
  Forced.resize(Forced.size() - Request.File.Flags.ForcedIncludes.size());
  Run.Compiler.getLangOpts().CompilingPCH = true;
  // Otherwise every parse would instantiate what the headers themselves use.
  Run.Compiler.getLangOpts().PCHInstantiateTemplates = true;
  Run.run([&] {
    Run.Recorder->readPlan(Steps.take_front(First));
    return std::make_unique<Writer>(Run.Compiler, Request.File, Run.Buffer);
  });
  return std::move(Run.Built);
}

bool isShadowed(const Preamble &Built, const ParseRequest &Request) {
  auto Files =
      recordingFileSystem(Request.Run.Files, Request.Read, /*MaxBytes=*/0);
  for (const auto &Folder :
       Request.HostSettings.getHeaderSearchOpts().UserEntries) {
    if (!isUsers(Folder))
      continue;
    // The names are sorted, and most share a first part that is not there.
    StringRef Absent;
    for (StringRef Name : Built.Notes.Trace.Searched) {
      StringRef Head = Name.split('/').first;
      if (Head == Absent || !Files->exists(Folder.Path + "/" + Head))
        Absent = Head;
      else if (auto Found = Files->status(Folder.Path + "/" + Name);
               Found && !Found->isDirectory())
        return true;
    }
  }
  return false;
}

} // namespace cudalint
