// One file to parse, with all that decides its result.
#pragma once

#include "analysis/Reason.h"
#include "checks/Catalogue.h"
#include "tool/project/CompileFlags.h"
#include "tool/project/SourceScan.h"
#include "tool/source/Dialect.h"
#include "toolkit/Version.h"

namespace cudalint {

/// Where each flag came from, by its spelling.
using FlagOrigins = std::map<std::string, std::string>;

struct Unit {
  /// With links resolved, as findings name it.
  std::string Path;
  /// What the compiler is given. A link looks for headers in its own folder.
  std::string OpenedAs = Path;
  /// The top of its project.
  std::string Root;
  Language Lang = Language::Cuda;
  /// It is taken for host code, but has kernels in some configuration. If it
  /// does not parse, it is tried as CUDA.
  bool MayBeCuda = false;
  /// Set for CUDA alone.
  Dialect Compiler;
  CompileFlags Flags;
  /// Flags come from a build file, and not from a real command.
  bool HasReadFlags = false;
  /// Flags have PyTorch's switches because the file includes its headers.
  bool GuessesPyTorchFlags = false;
  /// The macros that were defined on a guess, as USE_CUDA is, or left out on
  /// one.
  std::set<std::string> GuessedSwitches;
  /// The flags for those that were left out, by their names.
  std::map<std::string, std::string> UndecidedMacros;
  /// Kept for --show-flags alone.
  std::optional<FlagOrigins> Origins;
  /// The names of the checks to run.
  std::set<std::string> Checks;
  /// Exactly these are checked. If empty, the toolkit's and Flags.Targets.
  ArchSet Archs;
  std::optional<Version> MinCuda;
  /// The releases of the toolkit that its project supports.
  ReleaseMask Releases = 0;
  /// The project's files that it may include, in any of its builds.
  std::set<std::string> Includes;
  /// It may include others too, whose names only the preprocessor can tell.
  bool HasUnknownIncludes = false;
  /// Of the file, its includes and its flags.
  CudaMacros Macros;
  /// False where no check could find anything, in any of its builds.
  bool NeedsParse = true;
  /// It may compile CUDA source as it runs.
  bool MayCompile = false;
  /// No body of a library's template is left out, which makes a parse slower.
  bool KeepsLibraryTemplates = false;
  /// A constant may be named through a reference, as nvcc and C++23 allow.
  bool HasLooseConstants = false;
  /// If there are any, no check runs: the result says how these are called.
  std::set<std::string> WantsCallsOf;
  /// Nothing tells its language, so it is not parsed.
  bool IsForeign = false;
  /// The same file under other commands, or through other links.
  std::vector<Unit> OtherBuilds;

  /// Whether one of its checks may find something in \p Scan as host code.
  bool isConcernedBy(const SourceScan &Scan) const {
    return Scan.concerns(Checks) ||
           ((Scan.MayFailIn & Releases) && followsReleases());
  }

  bool followsReleases() const {
    return llvm::any_of(Checks, [](const std::string &Name) {
      return findCheck(Name)->FollowsReleases;
    });
  }

  /// For Clang's -std. nvcc runs the host's preprocessor in GNU mode unless
  /// told otherwise.
  std::string standard() const {
    bool IsC = Lang == Language::C;
    if (Flags.Standard.empty() ||
        llvm::StringRef(Flags.Standard).contains("++") == IsC)
      return IsC ? "gnu17" : "gnu++17";
    return Flags.Standard;
  }
};

} // namespace cudalint
