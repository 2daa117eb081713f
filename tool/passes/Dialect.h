// Sets Clang up to read a file as nvcc does.
//
// nvcc's front end reads C++ in which execution spaces are annotations. Clang's
// CUDA mode is another language, in which they take part in overloading. So
// every pass runs as Clang's host side, where only __global__ and <<< >>> mean
// something to it, on the toolkit's own headers and under nvcc's own macros.
// Passes then differ in their macros alone.
#pragma once

#include "analysis/Targets.h"
#include "tool/project/Project.h"
#include "toolkit/Toolkit.h"

#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace clang {
class CompilerInvocation;
}
namespace llvm::vfs {
class InMemoryFileSystem;
}

namespace cudalint {

/// What is known of the machine. Probed once, before any file is parsed.
struct Platform {
  Toolkit Kit;
  int NvccBuild = 0;
  /// Clang's own headers.
  std::string ResourceDir;
  /// The toolkit's, the standard library's and the system's.
  std::vector<std::string> SystemDirs;
  /// The major version of the GCC whose standard library is used.
  int GccVersion = 0;
  /// That GCC's own headers, for the few that Clang lacks, such as <omp.h>.
  std::string GccHeaders;
  /// The program or plugin, near which Clang's headers may lie.
  std::string OwnFile;

  static llvm::Expected<Platform> probe(llvm::StringRef CudaPath,
                                        llvm::StringRef OwnFile);

  /// What a project needs to know of the machine and of cudalint.
  ProjectOptions projectOptions() const;
};

/// The macros of every pass of \p File, as -D options.
std::vector<std::string> nvccMacros(const Platform &Machine, const Unit &File,
                                    const ArchSet &Archs);

/// Clang's settings for the host pass of \p File, which is built for \p Archs.
llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
createInvocation(const Platform &Machine, const Unit &File,
                 const ArchSet &Archs);

/// The prelude.
llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> builtInFiles();

} // namespace cudalint
