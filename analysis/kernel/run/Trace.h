// What a run leaves for the checks: its operations, as terms.
#pragma once

#include "analysis/kernel/run/Object.h"

namespace cudalint::kernel {

/// A chain of calls from a run's outermost function. Equal chains are one
/// object.
struct CallChain {
  const CallChain *Caller;
  const clang::Stmt *Call;
  const clang::FunctionDecl *Callee;

  auto operator<=>(const CallChain &) const = default;
};

/// A node of the tree, and how it is reached.
struct Spot {
  const clang::Stmt *Node = nullptr;
  const CallChain *Through = nullptr;

  auto operator<=>(const Spot &) const = default;
};

struct Loop {
  const clang::Stmt *Statement;
  const Loop *Outer;
  /// The condition under which a thread begins its second iteration.
  const Term *Second = nullptr;
};

enum class Access { Read, Write, Atomic };

/// Of a loop, only the first iteration is traced.
struct Event {
  enum Kind {
    /// A binary operator or a subscript, on integers or a pointer.
    Operation,
    /// A conversion of Left to 64 bits.
    Widening,
    /// Left is the value that a variable or a function's result gets.
    Definition,
    /// Of Right bytes at the offset Left, outside local and shared memory.
    Read,
    Write,
    Return,
  } What;
  Spot At;
  /// When it happens, and in which loop.
  const Term *Condition;
  const Loop *In;
  const Term *Left = nullptr, *Right = nullptr, *Result = nullptr;
  /// Whether it is on a pointer to global memory, and which if that is known.
  bool IsGlobal = false;
  const Object *Buffer = nullptr;
};

struct Trace {
  std::vector<Event> Events;
  std::deque<Loop> Loops;
};

} // namespace cudalint::kernel
