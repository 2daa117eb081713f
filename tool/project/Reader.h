// Asks tool/reader, which follows build files and Python programs through their
// syntax, and runs nothing of theirs. It is written in Python, as only Python
// has Python's parser.
#pragma once

#include "analysis/Embedded.h"
#include "tool/project/Store.h"
#include "tool/source/FileSystem.h"
#include "toolkit/Toolkit.h"

namespace cudalint {

struct ReadCommand {
  /// With links resolved. None for the flags that any source of the project
  /// would get.
  std::set<std::string> Sources;
  std::string Directory;
  bool IsNvcc = false;
  /// False if something that was not followed may add flags.
  bool IsWhole = false;
  std::vector<StatedFlag> Flags;
  /// Lists in the form of TORCH_CUDA_ARCH_LIST.
  std::vector<StatedFlag> ArchLists;
};

struct ReadBuild {
  std::vector<ReadCommand> Commands;
  /// The headers that configuring would write, by their paths.
  std::map<std::string, std::string> Generated;
};

/// Where a ReadBuild has its build folder, which does not exist.
constexpr llvm::StringLiteral BuildFolder = "/cudalint-build-folder";

struct ReadKernels {
  std::vector<EmbeddedSource> Sources;
  /// The offsets of calls that compile a text of which nothing is known.
  std::vector<size_t> Unfollowed;
  std::vector<std::string> Problems;
};

struct Reader {
  const Toolkit &Kit;
  const FileSystem &Files;
  /// An answer is kept while all that the reader looked at is the same.
  const Store &Answers;
  /// The top of the project.
  std::string Root;

  llvm::Expected<ReadBuild> build(const std::string &BuildFile) const;
  llvm::Expected<ReadKernels> kernels(const std::string &PythonFile) const;
};

} // namespace cudalint
