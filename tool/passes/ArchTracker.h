// Watches one pass's preprocessor, and notes each piece of text that would read
// differently for another target. Coverage then decides which pieces matter.
#pragma once

#include "analysis/Conditionals.h"
#include "analysis/Targets.h"

#include "clang/Lex/Preprocessor.h"

namespace cudalint {

class IncludeRecorder;
struct ParseRequest;

struct ArchRegion {
  /// As pathOf gives it, and byte offsets.
  std::string File;
  unsigned Begin = 0, End = 0;
  /// The targets for which the text may differ from this pass's.
  TargetMask Differs = 0;
  bool InUserCode = false;
  /// Another branch could change anything: it has an #include, an #error, a
  /// `using namespace` or a `#pragma pack`.
  bool Opaque = false;
  /// The functions that this pass's branch declares.
  std::vector<std::string> Functions;
  /// Its other names, and all names and macros of the other branches.
  std::vector<std::string> Others;
  /// The names among those that another branch declares.
  std::vector<std::string> Elsewhere;
  /// Where the region is a use of __CUDA_ARCH__ as a number, its raw location.
  /// In a preamble, that only says that it is one.
  clang::SourceLocation::UIntTy Number = 0;
};

struct ArchLog {
  std::vector<ArchRegion> Regions;
  /// The targets for which a macro may have another definition, or none.
  llvm::DenseMap<const clang::IdentifierInfo *, TargetMask> Macros;
  /// The identifiers in the user's code, after macro expansion.
  llvm::DenseSet<const clang::IdentifierInfo *> UserNames;
  std::vector<ArchBranch> Branches;
  std::vector<ArchTest> Tests;
  /// The targets that may not compile the text at the current position.
  TargetMask Enclosing = 0;
};

/// Makes \p PP fill in \p Log, and pass on to \p Recorder what it needs.
void installArchTracker(clang::Preprocessor &PP, const ParseRequest &Request,
                        ArchLog &Log, IncludeRecorder &Recorder);

} // namespace cudalint
