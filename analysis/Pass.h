// One parse of a file, as analyses and checks see it.
//
// The tree is plain C++ (or C), as it is for nvcc's front end: execution spaces
// are annotations and take no part in overload resolution. It may have holes,
// where a header was missing. The bodies of host functions in libraries may be
// absent.
#pragma once

#include "analysis/Conditionals.h"
#include "analysis/PassSummary.h"
#include "toolkit/Toolkit.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"

namespace clang {
class CFG;
}

namespace cudalint {

/// The flags and tools that change what a check may report.
struct CheckSettings {
  /// --expt-relaxed-constexpr. Empty where the flags are not known.
  std::optional<bool> RelaxedConstexpr;
  /// -rdc=true or -G: __device__ functions are emitted even if nothing calls
  /// them.
  bool EmitsUncalled = false;
  /// Whether each function that device code calls must be defined in its file.
  /// Empty where the flags are not known.
  std::optional<bool> IsWholeProgram;
  /// The stubs of kernel templates are static from CUDA 13 on.
  bool HasStaticStubs = false;
  /// Whether functions are inlined and loops unrolled: there is no -G.
  bool Optimizes = true;
  Toolkit Kit;
  /// The oldest CUDA release that the project supports.
  std::optional<Version> MinCuda;
  /// All releases that it supports, and whether a check that runs holds the
  /// code to their interfaces.
  ReleaseMask Releases = 0;
  bool FollowsReleases = false;
  /// Every architecture that the file's own compile command names.
  ArchSet CommandArchs;
};

/// A name that the parser could not find in the user's code.
struct UnknownName {
  clang::SourceLocation Loc;
  std::string Name;
  /// The namespace or class that should have had it, if one was written.
  const clang::DeclContext *Scope = nullptr;
};

/// What the parser hands to the checks.
struct ParsedFile {
  clang::ASTContext &AST;
  /// The top-level declarations in the user's files.
  std::vector<clang::Decl *> UserDecls;
  /// Every function body that was instantiated from a template.
  std::vector<const clang::FunctionDecl *> Instantiations;
  /// Where the parser met errors that may have cost code.
  std::vector<clang::SourceLocation> Errors;
  /// The branches taken in the user's files that test the architecture.
  std::vector<ArchBranch> Branches;
  /// The conditions in the user's files that test it, or seem meant to.
  std::vector<ArchTest> Tests;
  std::vector<UnknownName> Unknown;
  ReleaseLog Releases;
  /// Whether the unit is a header, whose includer may declare more.
  bool IsHeader = false;
  bool MissesHeader = false;
  /// Whether code that the tree lacks may instantiate a kernel template.
  bool HasUnseenLaunches = false;
};

class Pass {
public:
  Pass(ParsedFile File, const CheckSettings &Settings, PassTarget Target);

  clang::ASTContext &ast() const { return File.AST; }
  bool isCuda() const { return ast().getLangOpts().CUDA; }
  const clang::SourceManager &sources() const {
    return File.AST.getSourceManager();
  }
  const ParsedFile &file() const { return File; }
  const CheckSettings &settings() const { return Settings; }

  /// The functions with a body in the user's files, lambdas and instantiations
  /// included, and uninstantiated templates left out.
  llvm::ArrayRef<const clang::FunctionDecl *> userFunctions() const {
    return UserFunctions;
  }

  /// False for the toolkit's, the system's and other libraries' headers. A
  /// macro counts as the code that uses it.
  bool isUserCode(clang::SourceLocation Loc) const;

  /// Whether the parser met an error on the lines of \p Range.
  bool hasErrorsIn(clang::SourceRange Range) const;

  /// The place in a file: where a macro is used, or where its argument is
  /// written.
  Location locate(clang::SourceLocation Loc) const;

  /// The macro that the user wrote at locate(Loc), if \p Loc comes from its
  /// body.
  llvm::StringRef macroAt(clang::SourceLocation Loc) const;

  /// The place of a finding at \p Loc. It spans \p Range, or else the token or
  /// the use of a macro that is written there.
  Site site(clang::SourceLocation Loc, clang::SourceRange Range = {}) const;

  Note note(clang::SourceLocation Loc, const llvm::Twine &Message,
            NoteKind Kind = NoteKind::Evidence) const {
    return {locate(Loc), Message.str(), Kind};
  }

  /// A note on the macro whose definition has the value that is spelt at
  /// \p Value, if that is the user's and does not hold \p Use too.
  std::optional<Note> macroNote(clang::SourceLocation Value,
                                clang::SourceLocation Use) const;

  /// The control-flow graph of \p Code, which is \p Owner's body or
  /// initialiser, built on first use. Every subexpression is an element, and no
  /// edge is pruned. Null where Clang cannot build one.
  const clang::CFG *cfg(const clang::Decl *Owner,
                        const clang::Stmt *Code) const;

  /// Makes the file partial: a fault at \p Loc could be missed, because of
  /// \p Why.
  void giveUp(clang::SourceLocation Loc, const llvm::Twine &Why) const {
    GaveUp.push_back(note(Loc, Why));
  }
  llvm::ArrayRef<Note> gaveUp() const { return GaveUp; }

  /// An analysis that checks share, built from this pass on first use.
  template <class Analysis> const Analysis &analysis() {
    std::shared_ptr<const void> &Slot = Built[&AnalysisKey<Analysis>];
    if (!Slot)
      Slot = std::make_shared<Analysis>(*this);
    return *static_cast<const Analysis *>(Slot.get());
  }

  /// Leaves an analysis in the summary. It must not point into the tree.
  template <class Facts> void keep() {
    analysis<Facts>();
    Summary.Kept[&AnalysisKey<Facts>] = Built[&AnalysisKey<Facts>];
  }

  /// Its targets and lost code are known by the time that checks run.
  PassSummary Summary;
  /// The calls and asm statements in libraries in whose place some of those
  /// targets have a fallback.
  llvm::DenseSet<const clang::Stmt *> Replaced;

private:
  ParsedFile File;
  const CheckSettings &Settings;
  std::vector<const clang::FunctionDecl *> UserFunctions;
  Analyses Built;
  mutable llvm::DenseMap<const clang::Stmt *, std::shared_ptr<clang::CFG>>
      Graphs;
  mutable std::vector<Note> GaveUp;
};

/// For Check::KeepFacts.
template <class... Facts> void keepFacts(Pass &P) { (P.keep<Facts>(), ...); }

/// The functions with a body in \p Roots, lambdas included, outer ones first.
std::vector<const clang::FunctionDecl *>
definitionsIn(llvm::ArrayRef<clang::Decl *> Roots, bool WithTemplates);

/// The path by which findings name a file; empty for built-in text.
std::string pathOf(const clang::SourceManager &Sources, clang::FileID File);

Location locate(const clang::SourceManager &Sources, clang::SourceLocation Loc);

/// The functions and lambdas in templates of which the file has no instance.
std::vector<const clang::FunctionDecl *> uninstantiatedFunctions(const Pass &P);

} // namespace cudalint
