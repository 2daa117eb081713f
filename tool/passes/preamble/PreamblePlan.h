// Which library headers a file can have parsed ahead of its own code.
//
// Real files mix their own headers and macros with those of libraries, so a
// preamble that is just the top of the file is short, and fits no other file.
// Here the libraries' #includes are lifted out of wherever they stand, in
// order, with those of the user's macros that they read, for as long as that
// changes the meaning of no macro in the user's code.
#pragma once

#include "support/Encoding.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <climits>
#include <cstdint>
#include <set>
#include <vector>

namespace cudalint {

/// Steps count from 1. A position in the user's code is the number of steps
/// before it.
constexpr unsigned NoStep = UINT_MAX, MaxSteps = 0xffff;

struct MacroChange {
  std::string Name;
  /// The whole #define or #undef.
  std::string Text;

  bool operator==(const MacroChange &) const = default;
};
CUDALINT_FIELDS(MacroChange, Name, Text)

struct PreambleStep {
  std::vector<MacroChange> Macros;
  std::string Header;
  /// Set after a heavy header, so that files which differ later on share it.
  bool EndsLayer = false;

  bool operator==(const PreambleStep &Other) const {
    return Macros == Other.Macros && Header == Other.Header;
  }
};
CUDALINT_FIELDS(PreambleStep, Macros, Header, EndsLayer)

using PreamblePlan = std::vector<PreambleStep>;

/// Pairs of a name and a step.
struct NameTable {
  void add(llvm::StringRef Name, unsigned Step);
  /// Call it before the first lookup.
  void sort();
  unsigned firstAfter(llvm::StringRef Name, unsigned Position) const;

  std::vector<uint64_t> Entries;
};
CUDALINT_FIELDS(NameTable, Entries)

/// What each step's headers do.
struct LibraryTrace {
  NameTable Reads, Changes;
  /// The first step that includes one of the user's files.
  unsigned FirstUnfit = NoStep;
  /// The paths of the headers that nvcc includes by itself. They make no step.
  std::set<std::string> Preincluded;
  /// The names that were looked up in the search path.
  std::set<std::string> Searched;
};
CUDALINT_FIELDS(LibraryTrace, Reads, Changes, FirstUnfit, Preincluded, Searched)

/// What the user's code does around them.
struct UserTrace {
  /// One for each step.
  std::vector<std::string> Headers;
  /// With their positions.
  std::vector<std::pair<MacroChange, unsigned>> Macros;
  std::vector<std::pair<std::string, unsigned>> FirstMentions;
  /// The first step that gave any tokens. If a preamble holds it, its header
  /// has no include guard.
  unsigned FirstParsed = NoStep;
};

/// The longest sound plan of at most \p Limit steps.
PreamblePlan planPreamble(const UserTrace &User, const LibraryTrace &Libraries,
                          unsigned Limit = MaxSteps);

/// Source text that takes the steps from \p First on, and then puts the user's
/// macros back.
std::string sourceOf(llvm::ArrayRef<PreambleStep> Steps, size_t First);

} // namespace cudalint
