// The analysis that the kernel checks share: a study of each of the user's
// kernels under each of its launches.
#pragma once

#include "analysis/kernel/Study.h"
#include "analysis/kernel/host/HostCode.h"

#include "llvm/ADT/MapVector.h"

namespace cudalint::kernel {

class Studies {
public:
  explicit Studies(Pass &P);

  auto begin() const { return All.begin(); }
  auto end() const { return All.end(); }
  std::vector<KernelVerdict> verdicts() const;

private:
  void collectLaunches();

  std::optional<HostCode> Host;
  Program *Code = nullptr;
  std::deque<Study> All;
  /// By the kernels' definitions.
  llvm::DenseMap<const clang::FunctionDecl *, std::vector<Launch>> Launches;
  /// Each kernel, and whether the steps sufficed for all of its launches.
  llvm::MapVector<const clang::FunctionDecl *, bool> Kernels;
};

} // namespace cudalint::kernel
