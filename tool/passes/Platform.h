// What is known of the machine. It is probed once, before any file is parsed.
#pragma once

#include "tool/project/Project.h"

namespace cudalint {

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

  ProjectOptions projectOptions() const {
    return {.Kit = Kit, .SystemDirs = SystemDirs, .OwnFile = OwnFile};
  }
};

} // namespace cudalint
