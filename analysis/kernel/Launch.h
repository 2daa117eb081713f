// What the host code gives a kernel, as terms over the inputs of its callers.
#pragma once

#include "analysis/kernel/run/Program.h"

namespace cudalint::kernel {

using Sizes = std::array<const Term *, 3>;

/// On every architecture.
constexpr Triple MaxGrid{INT32_MAX, 65535, 65535}, MaxBlock{1024, 1024, 64};

struct Launch {
  /// Null for the launch that is assumed where the file has none.
  const clang::Expr *Node = nullptr;
  Sizes Grid{}, Block{};
  /// Null where it is not known.
  const Term *SharedBytes = nullptr;
  /// For each parameter, the parts of it that are known, by their offsets.
  std::vector<std::map<int64_t, Cell>> Arguments;
  /// What was tested on the way, and bears on the rest.
  Conditions Assumed;
  /// Whether code that was not followed may test its inputs too.
  bool IsDoubted = false;
  /// Null if it is a driver's handle, or a pointer of unknown origin.
  const clang::FunctionDecl *Kernel = nullptr;
  /// Null unless the launch or the kernel asks for clusters.
  Sizes Cluster{};

  bool hasFixedBlock() const {
    return std::ranges::all_of(Block, &Term::IsConstant);
  }
};

} // namespace cudalint::kernel
