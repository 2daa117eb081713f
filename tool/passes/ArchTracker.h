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
  /// It is a use of __CUDA_ARCH__ as a number.
  bool IsNumber = false;
  /// It lies in a class or a function.
  bool IsNested = false;
  /// In the user's code alone: the targets that the guards around it may keep
  /// away, and its raw location. That of a number is its macro's own.
  TargetMask Guarded = 0;
  clang::SourceLocation::UIntTy Start = 0;

  clang::SourceLocation start() const {
    return clang::SourceLocation::getFromRawEncoding(Start);
  }
};

struct ArchLog {
  clang::Preprocessor *PP = nullptr;
  std::vector<ArchRegion> Regions;
  /// The targets for which a macro may have another definition, or none.
  llvm::DenseMap<const clang::IdentifierInfo *, TargetMask> Macros;
  /// The identifiers in the user's code, after macro expansion, with the
  /// targets that are sure to read each.
  llvm::DenseMap<const clang::IdentifierInfo *, TargetMask> UserNames;
  /// The words that were read as they stand, but may be macros elsewhere.
  llvm::StringSet<> Unexpanded;
  std::vector<ArchBranch> Branches;
  std::vector<ArchTest> Tests;
  /// The targets that may not compile the text at the current position.
  TargetMask Enclosing = 0;
  /// Those for which the user's code may include other headers.
  TargetMask OtherIncludes = 0;
};

/// Makes \p PP fill in \p Log, and pass on to \p Recorder what it needs.
void installArchTracker(clang::Preprocessor &PP, const ParseRequest &Request,
                        ArchLog &Log, IncludeRecorder &Recorder);

} // namespace cudalint
