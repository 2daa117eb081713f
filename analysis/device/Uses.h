// What a function's body does that matters on a GPU: the calls that it makes,
// written or implicit, the static variables that it touches, and the constructs
// that need the host's C++ runtime.
#pragma once

#include "clang/AST/Decl.h"
#include "clang/AST/Stmt.h"

#include <memory>
#include <vector>

namespace cudalint {

/// A condition on the function's parameters that must come out as \p Holds.
struct PathCondition {
  const clang::Expr *Test;
  bool Holds;
  std::shared_ptr<const PathCondition> Outer;
  /// If set, Test is its value, which must lead to one of the labels.
  const clang::SwitchStmt *Switch = nullptr;
  std::vector<const clang::SwitchCase *> Labels;
};

struct Use {
  enum Kind {
    Call,
    FunctionAddress,
    Variable,
    Throw,
    Try,
    Typeid,
    DynamicCast,
    Asm,
    /// What may write outside the block's own memory: Node is the place, or a
    /// call through a pointer.
    Store,
  };

  Kind What;
  clang::SourceLocation Loc;
  /// Null for an implicit destructor call.
  const clang::Stmt *Node = nullptr;
  /// The function or the variable.
  const clang::ValueDecl *Target = nullptr;
  /// Evaluated by the compiler, so that no code is emitted for it.
  bool AtCompileTime = false;
  /// Behind a condition that is constant and false, or after a jump.
  bool Dead = false;
  std::shared_ptr<const PathCondition> Condition;

  const clang::FunctionDecl *function() const {
    return llvm::dyn_cast_or_null<clang::FunctionDecl>(Target);
  }
  bool needsHostRuntime() const {
    return What == Throw || What == Try || What == Typeid ||
           What == DynamicCast;
  }
};

/// In source order. Unevaluated operands, discarded `if constexpr` branches and
/// the bodies of lambdas are left out.
std::vector<Use> usesOf(const clang::FunctionDecl &Definition);

/// The uses in a variable's initialiser.
std::vector<Use> usesOf(const clang::VarDecl &Variable);

/// Every `throw` and `try` as written, discarded branches included.
std::vector<Use> exceptionsWrittenIn(const clang::FunctionDecl &Definition);

/// The calls in a template that do not depend on its arguments.
std::vector<Use> callsInEveryInstance(const clang::FunctionDecl &Pattern);

/// Whether the compiler computes this call's value itself.
bool isFolded(const clang::Stmt *Call, const clang::ASTContext &AST);

} // namespace cudalint
