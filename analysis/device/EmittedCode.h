// The part of the device code that reaches the PTX. nvcc drops what no kernel
// calls, and what stands behind a constant condition, also one that is constant
// only through a caller's arguments.
#pragma once

#include "analysis/device/DeviceCode.h"

#include "llvm/ADT/DenseSet.h"

namespace cudalint {

/// Tells which uses in a function a call's constant arguments rule out.
class ConstantCall {
public:
  /// \p Call may be null.
  ConstantCall(const clang::FunctionDecl &Definition, const clang::Stmt *Call);

  bool rulesOut(const Use &Used);

private:
  const clang::FunctionDecl &Definition;
  /// Empty unless one is constant.
  llvm::SmallVector<const clang::Expr *> Arguments;
  llvm::SmallDenseMap<const PathCondition *, bool> Fails;
};

class EmittedCode {
public:
  explicit EmittedCode(Pass &P);

  auto usesOf(const DeviceFunction &Function) const {
    return llvm::make_filter_range(Function.Uses, [this](const Use &Used) {
      return Live.contains(&Used);
    });
  }

  /// Null unless \p Used calls device code or takes its address.
  const DeviceFunction *calleeOf(const Use &Used) const {
    return Used.function() ? Device.find(*Used.function()) : nullptr;
  }

  /// The functions that \p Kernel runs, itself included.
  std::vector<const DeviceFunction *>
  closure(const DeviceFunction &Kernel) const;

private:
  void enter(const DeviceFunction &Function, const clang::Stmt *Call);

  const DeviceCode &Device;
  llvm::DenseSet<const Use *> Live;
  /// The functions of which no further call can bring more to life.
  llvm::DenseSet<const DeviceFunction *> Whole;
  std::vector<const Use *> Pending;
};

} // namespace cudalint
