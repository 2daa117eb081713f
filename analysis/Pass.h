// One parse of a file, as the checks see it.
//
// The tree is plain C++ (or C), as it is for nvcc's front end: execution spaces
// are annotations and take no part in overload resolution. It may have holes,
// where a header was missing. The bodies of host functions in libraries may be
// absent.
#pragma once

#include "analysis/Conditionals.h"
#include "checks/Finding.h"
#include "toolkit/Toolkit.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"

#include <deque>
#include <map>
#include <memory>

namespace cudalint {

/// The flags and tools that change what a check may report.
struct CheckSettings {
  /// --expt-relaxed-constexpr. Empty where the flags are not known.
  std::optional<bool> RelaxedConstexpr;
  /// -rdc=true or -G: __device__ functions are emitted even if nothing calls
  /// them.
  bool EmitsUncalled = false;
  Toolkit Kit;
  /// The oldest CUDA release that the project supports.
  std::optional<Version> MinCuda;
  /// Every architecture that the file's own compile command names.
  ArchSet CommandArchs;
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
  bool ForDevice = false;
};

class Pass {
public:
  Pass(ParsedFile File, const CheckSettings &Settings);

  clang::ASTContext &ast() const { return File.AST; }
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

  Note note(clang::SourceLocation Loc, const llvm::Twine &Message) const {
    return {locate(Loc), Message.str()};
  }

  /// A finding at \p Loc that has no message yet, and is not reported.
  Finding draft(clang::SourceLocation Loc) const;

  /// Adds a finding of the running check. Findings on one line are merged
  /// later, so a check may report a fault as often as it meets it.
  Finding &report(clang::SourceLocation Loc, const llvm::Twine &Message);

  /// Hands over what was reported since the last call.
  std::vector<Finding> takeFindings();

  /// An analysis that checks share, built from this pass on first use.
  template <class Analysis> const Analysis &analysis() {
    static const char Key = 0;
    std::shared_ptr<void> &Slot = Analyses[&Key];
    if (!Slot)
      Slot = std::make_shared<Analysis>(*this);
    return *static_cast<const Analysis *>(Slot.get());
  }

private:
  ParsedFile File;
  const CheckSettings &Settings;
  std::vector<const clang::FunctionDecl *> UserFunctions;
  std::deque<Finding> Findings;
  std::map<const void *, std::shared_ptr<void>> Analyses;
};

/// The path by which findings name a file; empty for built-in text.
std::string pathOf(const clang::SourceManager &Sources, clang::FileID File);

Location locate(const clang::SourceManager &Sources, clang::SourceLocation Loc);

} // namespace cudalint
