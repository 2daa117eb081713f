// Where the inputs of a run's JIT calls come from: from the root's callers,
// which are then worth a run too, or from code that the engine has skipped.
#pragma once

#include "analysis/jit/JitCall.h"

namespace cudalint::jit {

/// What a function's callers can add to what is known of its JIT calls.
enum class Dependence {
  None,
  OnArguments,
  /// They may set globals for it, or decide what becomes of a log.
  OnMore,
};

/// Of the functions that have been the root of a run.
using Dependences = llvm::DenseMap<const FunctionDecl *, Dependence>;

/// It comes after the other trackers, and sets \p Found to the root's
/// dependence.
std::unique_ptr<JitTracker> trackInputs(const Dependences &Known,
                                        Dependence &Found);

} // namespace cudalint::jit
