// Offers every check of the catalogue to clang-tidy.

#include "analysis/Pass.h"
#include "tool/linter/Linter.h"
#include "tool/plugin/HostFlags.h"
#include "tool/project/Selection.h"
#include "tool/report/Patch.h"

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"

#include <dlfcn.h>

using namespace clang;
using namespace clang::tidy;

namespace cudalint {
namespace {

std::string ownLibrary() {
  Dl_info Info{};
  dladdr(reinterpret_cast<void *>(&ownLibrary), &Info);
  return Info.dli_fname ? resolvePath(Info.dli_fname) : "";
}

/// Lints the file that \p TidyPP parses, in all its passes.
llvm::Expected<Report> lintMainFile(Preprocessor &TidyPP,
                                    const std::set<std::string> &Checks) {
  llvm::Expected<Platform> Machine = Platform::probe("", ownLibrary());
  if (!Machine)
    return Machine.takeError();
  ProjectOptions Options = Machine->projectOptions();
  Options.DefaultChecks = Options.AllowedChecks = Checks;
  if (llvm::Error Failed = flagsOf(TidyPP).moveInto(Options.Fallback))
    return Failed;
  Project Sources(std::move(Options));
  const SourceManager &Files = TidyPP.getSourceManager();
  std::string Path = Sources.enter(
      Files.getFileEntryRefForID(Files.getMainFileID())->getName());
  if (llvm::none_of(Checks, [&](const std::string &Check) {
        return Sources.wants(Check, Path);
      }))
    return Report();
  return Linter(*Machine, Sources, {.Scope = {.ThroughIncluders = false}})
      .lint({Path})
      .Outcome;
}

/// One run serves all checks of a translation unit.
struct SharedRun {
  std::set<std::string> Enabled;
  std::optional<Report> Outcome;
  /// File, header, and whether a safe fix added it.
  std::set<std::tuple<std::string, std::string, bool>> Included;

  /// clang-tidy makes a unit's checks together, and ends them together.
  static std::shared_ptr<SharedRun> current() {
    static std::weak_ptr<SharedRun> Alive;
    std::shared_ptr<SharedRun> Run = Alive.lock();
    if (!Run)
      Alive = Run = std::make_shared<SharedRun>();
    return Run;
  }
};

class TidyCheck : public ClangTidyCheck {
public:
  TidyCheck(StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Name(Name),
        IsSelected(!isPedantic(Name) ||
                   selectsCheck(Context->getOptions().Checks.value_or(""),
                                Name) == true) {}

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) override {
    TidyPP = PP;
    Run = SharedRun::current();
    if (IsSelected)
      Run->Enabled.insert(Name);
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &) override {
    if (!Run->Outcome)
      Run->Outcome = lint();
    for (const Finding &Fault : Run->Outcome->Findings)
      if (Fault.Check == Name)
        emit(Fault);
  }

private:
  Report lint() {
    llvm::Expected<Report> Outcome = lintMainFile(*TidyPP, Run->Enabled);
    if (!Outcome) {
      configurationDiag("cudalint: %0", DiagnosticIDs::Error)
          << llvm::toString(Outcome.takeError());
      return {};
    }
    for (const FileStatus &File : Outcome->Files)
      for (const Reason &Why : File.Reasons)
        if (File.State != Status::Checked)
          configurationDiag("cudalint: %0: %1: %2",
                            File.State == Status::Failed
                                ? DiagnosticIDs::Error
                                : DiagnosticIDs::Warning)
              << displayPath(File.Path) << nameOf(File.State) << Why.Text;
    return std::move(*Outcome);
  }

  /// clang-tidy's own pass may never have read the file.
  FileID open(const std::string &Path) const {
    OptionalFileEntryRef File =
        TidyPP->getFileManager().getOptionalFileRef(Path);
    return File ? TidyPP->getSourceManager().getOrCreateFileID(*File,
                                                               SrcMgr::C_User)
                : FileID();
  }

  SourceLocation translate(const std::string &Path, Position Where) const {
    FileID File = open(Path);
    return File.isValid() ? TidyPP->getSourceManager().translateLineCol(
                                File, Where.Line, Where.Column)
                          : SourceLocation();
  }

  std::vector<FixItHint> hints(const Finding &Fault, bool Safe) {
    std::vector<FixItHint> Hints;
    for (Fix Change : Fault.Fixes) {
      if (Change.Safe != Safe)
        continue;
      // Two fixes that add the same include would conflict.
      std::erase_if(Change.Includes, [&](const std::string &Header) {
        return !Run->Included.insert({Change.Edits[0].Path, Header, Safe})
                    .second;
      });
      for (const Edit &Part : editsFor(Change, Run->Outcome->Texts.Files)) {
        SourceLocation Begin = TidyPP->getSourceManager().getComposedLoc(
            open(Part.Path), Part.Offset);
        Hints.push_back(FixItHint::CreateReplacement(
            CharSourceRange::getCharRange(Begin,
                                          Begin.getLocWithOffset(Part.Length)),
            Part.Text));
      }
    }
    return Hints;
  }

  void emit(const Finding &Fault) {
    SourceLocation Where = translate(Fault.Where.Path, Fault.Where.position());
    auto Range = CharSourceRange::getCharRange(
        translate(Fault.Where.Path, Fault.Range.Begin),
        translate(Fault.Where.Path, Fault.Range.End));
    diag(Where, "%0") << Fault.text() << Range << hints(Fault, /*Safe=*/true);
    // clang-tidy applies a note's fix only under --fix-notes.
    if (std::vector<FixItHint> Unsafe = hints(Fault, /*Safe=*/false);
        !Unsafe.empty())
      diag(Where, "--fix-notes would %0", DiagnosticIDs::Note)
          << Fault.Fixes.back().Title << Unsafe;

    for (const Note &Extra : Fault.Notes)
      if (SourceLocation Loc =
              translate(Extra.Where.Path, Extra.Where.position());
          Loc.isValid())
        diag(Loc, "%0", DiagnosticIDs::Note) << Extra.Message;
  }

  std::string Name;
  /// To clang-tidy, `cuda-*` selects the pedantic checks too.
  bool IsSelected;
  Preprocessor *TidyPP = nullptr;
  std::shared_ptr<SharedRun> Run;
};

struct CudalintModule : ClangTidyModule {
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const Check &Entry : allChecks())
      Factories.registerCheck<TidyCheck>(Entry.Name);
  }
};

const ClangTidyModuleRegistry::Add<CudalintModule>
    Registered("cudalint-module", "Checks CUDA code on every architecture.");

} // namespace
} // namespace cudalint
