// Guards in the user's code that the file's kernels cannot notice: most of
// those in a common header. A target that they alone set apart needs no pass.
// It gets a skim, which reads no kernel and no host function, and so
// instantiates next to nothing.
#pragma once

#include "tool/passes/Parser.h"

namespace cudalint {

class UnreachedCode {
public:
  UnreachedCode(Pass &P, const Parse &Parsed);

  /// The first and the last place of the text that \p Region can change, if it
  /// is unreached: a device function that nothing calls, or just the region,
  /// where that holds only macros and assertions.
  std::optional<std::pair<Location, Location>>
  extentOf(const ArchRegion &Region) const;

  /// The same for the templates that only unreached code instantiates.
  std::vector<std::pair<Location, Location>> instances() const;

private:
  bool hasUsesWithNoRegion(llvm::StringRef Macro) const;

  const Pass &P;
  const Parse &Parsed;
  /// The bodies of the outermost functions by their starts, with their ends.
  /// That of a function which is reached is invalid.
  std::map<clang::SourceLocation, clang::SourceLocation> Bodies;
  std::set<clang::SourceLocation> Instantiated;
};

/// Whether a skim leaves out the body of this function of the user's.
bool isSkimmedOver(const clang::Decl &Declaration);

} // namespace cudalint
