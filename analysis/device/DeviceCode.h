// The functions that nvcc compiles for the GPU in one pass, and how each is
// reached. The walk starts at kernels and at __device__ functions that other
// files can call; nvcc does not look into inline ones that nothing calls.
#pragma once

#include "analysis/Pass.h"
#include "analysis/device/ExecutionSpace.h"
#include "analysis/device/Uses.h"

#include <deque>

namespace cudalint {

struct DeviceFunction {
  const clang::FunctionDecl *Definition;
  ExecutionSpace Space;
  std::vector<Use> Uses;
  /// On a shortest chain from a kernel, if there is one. Null at its start.
  const DeviceFunction *Caller = nullptr;
  clang::SourceLocation CalledAt;
  /// Whether every chain passes a condition that is constant and false.
  bool Dead = false;
  /// Whether a device variable holds its address.
  bool InVariable = false;

  const DeviceFunction &root() const { return Caller ? Caller->root() : *this; }
};

class DeviceCode {
public:
  explicit DeviceCode(Pass &P);

  const std::deque<DeviceFunction> &functions() const { return Functions; }

  /// The user's variables in device memory, outside functions and classes.
  llvm::ArrayRef<const clang::VarDecl *> variables() const { return Variables; }

  /// Null if device code does not reach \p Function.
  const DeviceFunction *find(const clang::FunctionDecl &Function) const {
    return ByDeclaration.lookup(Function.getCanonicalDecl());
  }

  /// Whether nvcc accepts a call to \p Callee in device code.
  bool isCallable(const clang::FunctionDecl &Callee) const;

  /// The user's own line that stands for \p Loc in \p Function: the line
  /// itself, or the last call on the way into a library. Invalid if none.
  clang::SourceLocation userLine(const DeviceFunction &Function,
                                 clang::SourceLocation Loc) const;

  /// Notes on the architecture guards around \p Where and around the calls that
  /// lead to \p Function, and then on those calls.
  std::vector<Note> explain(const Location &Where,
                            const DeviceFunction *Function) const;

private:
  void reach(const clang::FunctionDecl &Function, const DeviceFunction *Caller,
             clang::SourceLocation Loc, bool Dead);
  void follow(const Use &Used, const DeviceFunction *Caller, bool Dead);
  void followPending();
  void reachFromVariables(const clang::Decl &Declaration);

  Pass &P;
  std::deque<DeviceFunction> Functions;
  llvm::DenseMap<const clang::Decl *, DeviceFunction *> ByDeclaration;
  std::vector<const clang::VarDecl *> Variables;
  size_t Followed = 0;
};

/// A function's or variable's name as messages give it, in quotes.
std::string quotedName(const clang::NamedDecl &Declaration);

} // namespace cudalint
