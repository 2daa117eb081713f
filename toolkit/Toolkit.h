// Finds a CUDA installation: NVIDIA's installer's, a distribution's, conda's,
// or NVIDIA's Python wheels.
#pragma once

#include "toolkit/Arch.h"
#include "toolkit/Version.h"

#include <filesystem>

namespace cudalint {

struct Toolkit {
  std::filesystem::path Root;
  std::vector<std::filesystem::path> IncludeDirs;
  /// From the headers.
  Version Release;
  /// Empty where the installation lacks the program.
  std::filesystem::path Nvcc, Ptxas;

  /// Every target, `a` and `f` variants included.
  ArchSet archs() const;
  /// The third part of nvcc's version, or 0 without nvcc.
  int buildNumber() const;
  /// Whether \p Header is one of its own, under any of the file's names.
  bool hasHeader(const std::filesystem::path &Header) const;
};

/// The targets in nvcc's or ptxas's --help, which alone lists the `a` and `f`
/// variants.
ArchSet archsInHelp(std::string_view Help);

/// The roots that NVIDIA's wheels may have in a folder of Python packages:
/// `nvidia/cu13`, then the `nvidia` of CUDA 11 and 12.
std::vector<std::filesystem::path>
wheelRoots(const std::filesystem::path &Packages);

/// Where an installation at \p Root, even a partial one, may keep its programs
/// and its libraries.
std::vector<std::filesystem::path>
programFolders(const std::filesystem::path &Root);
std::vector<std::filesystem::path>
libraryFolders(const std::filesystem::path &Root);

/// The toolkit's libNAME.so, with or without a version; empty if it has none.
std::filesystem::path findLibrary(const Toolkit &Kit, const std::string &Name);

/// The places where an installation may be, in order of preference.
std::vector<std::filesystem::path> toolkitCandidates();

/// The installation at \p Requested, or else the first candidate that is one.
std::optional<Toolkit> findToolkit(const std::filesystem::path &Requested);

/// One line on why findToolkit failed, and what to do.
std::string explainMissingToolkit(const std::filesystem::path &Requested);

} // namespace cudalint
