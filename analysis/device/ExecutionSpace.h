// Where nvcc lets a function run and where it puts a variable. The parser's
// prelude turns __device__ and its kin into the annotations read here.
#pragma once

#include "clang/AST/Decl.h"

namespace cudalint {

enum class ExecutionSpace {
  Host,
  HostDevice,
  Device,
  Kernel,
  /// Implicit and defaulted members run wherever they are called.
  Inferred,
};

ExecutionSpace executionSpace(const clang::FunctionDecl &Function);

/// Whether device passes compile the body, called or not.
inline bool isDeclaredForDevice(ExecutionSpace Space) {
  return Space != ExecutionSpace::Host && Space != ExecutionSpace::Inferred;
}

inline bool isDeviceOnly(ExecutionSpace Space) {
  return Space == ExecutionSpace::Device || Space == ExecutionSpace::Kernel;
}

/// Whether a variable of static storage lives in the host's memory alone.
bool isHostVariable(const clang::VarDecl &Variable);

/// \p Name is a CUDA keyword without its underscores: "shared".
const clang::AnnotateAttr *findCudaAnnotation(const clang::Decl &Declaration,
                                              llvm::StringRef Name);

} // namespace cudalint
