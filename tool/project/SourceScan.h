// A quick look at a file's tokens, before any parse: what it includes, and
// whether a check could find anything in it. Every #if branch counts.
#pragma once

#include "analysis/Conditionals.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringMap.h"

#include <map>
#include <set>
#include <vector>

namespace cudalint {

/// Which of CUDA's keywords some text has, itself or through macros.
struct CudaSyntax {
  /// A kernel, a launch or a device lambda.
  bool Kernel = false;
  bool Device = false, Host = false, ArchTest = false;

  bool hasDeviceCode() const { return Kernel || Device || ArchTest; }
  /// A host compiler can share `__host__ __device__` functions, and no others.
  bool needsNvcc() const { return Kernel || (Device && !Host); }

  /// Returns whether that changed anything.
  bool add(CudaSyntax Other);
  bool operator==(const CudaSyntax &) const = default;
};

/// The macros that may expand to CUDA's keywords.
using CudaMacros = std::map<std::string, CudaSyntax>;

struct SourceScan {
  struct Include {
    std::string Name;
    bool Angled;
    /// By __has_include.
    bool OnlyTested = false;
    unsigned Offset = 0;
  };
  std::vector<Include> Includes;
  /// It has an `#include MACRO` or an `#include_next`, or more text than was
  /// scanned.
  bool HasUnknownIncludes = false;

  /// The code between two directives of a conditional.
  struct Stretch {
    unsigned Offset = 0;
    CudaSyntax Written;
    /// The names of the checks whose words it holds.
    std::set<std::string> WordsOf;
    /// What it has of device code is prototypes and variables.
    bool OnlyDeclares = false;
    /// Sorted hashes of its identifiers.
    std::vector<uint64_t> Names;

    CudaSyntax syntax(const CudaMacros &Macros) const;
  };
  std::vector<Stretch> Code;
  /// What its directives hold, as in a Stretch.
  Stretch Directives;

  /// The names that each conditional tests, in all of its branches.
  std::vector<std::set<std::string>> Conditionals;
  /// For the offset of each #if, #elif and #else, the index of its conditional.
  std::map<unsigned, size_t> Branches;

  /// The macros that it defines with CUDA's keywords.
  CudaMacros KeywordMacros;
  /// For each name, the macros that it defines with that name.
  llvm::StringMap<std::vector<std::string>> MacrosUsing;

  bool hasName(llvm::StringRef Name) const;

  /// Of the code outside directives.
  CudaSyntax syntax(const CudaMacros &Macros) const;

  bool hasDeviceCode(const CudaMacros &Macros) const {
    return Directives.Written.hasDeviceCode() || syntax(Macros).hasDeviceCode();
  }

  /// Whether one of \p Checks may find something in it as host code.
  bool concerns(const std::set<std::string> &Checks) const {
    return llvm::set_intersects(WordsOf, Checks);
  }
  /// Of the code and the directives.
  std::set<std::string> WordsOf;
  /// The releases that may lack a name or a header that it has.
  ReleaseMask MayFailIn = 0;
};

/// \p Text must be followed by a NUL, as a std::string's is.
SourceScan scanSource(llvm::StringRef Text);

/// Follows macros through one another, and from file to file.
CudaMacros cudaMacrosOf(llvm::ArrayRef<const SourceScan *> Files);

} // namespace cudalint
