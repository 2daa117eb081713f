// What the preprocessor decided, which the syntax tree does not show.
#pragma once

#include "analysis/Site.h"

#include "clang/Basic/SourceLocation.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/StringSet.h"

namespace cudalint {

/// Lines that are compiled on some architectures only.
struct ArchBranch {
  /// The #if, #elif or #else that opens them.
  Location Directive;
  unsigned LastLine = 0;
  /// When they are compiled: "__CUDA_ARCH__ < 800".
  std::string Condition;
};

/// The comparison `Macro / Divisor Operator Value`.
struct Threshold {
  llvm::StringRef Macro;
  /// Unknown if the number comes first.
  clang::tok::TokenKind Operator = clang::tok::unknown;
  int64_t Value = 0, Divisor = 1;
  /// Where the macro and the number are spelt.
  clang::SourceLocation MacroLoc, Loc;
};

/// The condition of one #if, #elif or #ifdef, with its macros expanded.
struct ArchTest {
  struct Word {
    std::string Text;
    clang::SourceLocation Loc;
  };

  /// Its own keyword, and that of its #endif.
  clang::SourceLocation Keyword, End;
  /// The names in it that were never macros.
  std::vector<Word> Undefined;
  std::vector<Threshold> Thresholds;
  /// Whether it tells architectures apart, and not just the device from the
  /// host.
  bool Compares = false;
  /// The user's macro by which it does so, if any.
  std::string Through;
  bool HostAgreesWithNewest = true;
};

/// A condition on the version of the toolkit or of one of its libraries.
struct VersionTest {
  clang::SourceLocation Keyword;
  std::vector<Threshold> Thresholds;
  /// A macro that is not defined here, and would change the outcome if it were.
  llvm::StringRef Undefined;
  /// A macro for a minor version that decides the outcome for every newer major
  /// version, and one that does so for every older one.
  llvm::StringRef MinorOfNewer, MinorOfOlder;
};

/// A set of the releases in the ApiTable.
using ReleaseMask = uint64_t;

/// How the user's files would read under other releases of the toolkit.
struct ReleaseLog {
  /// The release whose version macros the user's files see.
  ReleaseMask Own = 0;
  /// Those that take the same branches.
  ReleaseMask Alike = ~ReleaseMask();
  /// In reading order: the releases that may compile the text from there on.
  std::vector<std::pair<clang::SourceLocation, ReleaseMask>> Compiling;
  /// Skipped text that these releases may compile, and may lack a name of. The
  /// place is invalid for the body of a macro.
  std::vector<std::pair<clang::SourceLocation, ReleaseMask>> Unread;
  /// The names that a test which cannot be followed may supply a stand-in for.
  llvm::StringSet<> StoodInFor;

  /// A macro or a header of the table that the user's code names.
  struct Mention {
    std::string Key;
    clang::CharSourceRange Range;
    /// The file that defines or is it. Empty if it was not found.
    std::string Path;
  };
  std::vector<Mention> Mentions;
  std::vector<VersionTest> Tests;
};

} // namespace cudalint
