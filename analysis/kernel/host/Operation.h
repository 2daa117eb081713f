// What a run of host code leaves for the checks: what it asks of CUDA, in
// order.
#pragma once

#include "analysis/kernel/Launch.h"

namespace cudalint::kernel {

/// What a pointer leads into.
struct Region {
  enum Kind {
    Unknown,
    Device,
    Managed,
    Pinned,
    /// The four kinds of pageable memory.
    Malloc,
    New,
    Vector,
    Variable,
    /// The host's stand-in for a variable in device memory.
    Symbol,
    /// A kernel that this run takes from a module.
    Handle,
    Kernel,
  } What = Unknown;
  /// Where it is allocated or declared, and by or under what name.
  clang::SourceLocation Origin;
  llvm::StringRef Name;
  /// Null where it is not known.
  const Term *Bytes = nullptr;
  /// Whether it is made known to CUDA, or unseen code may do that.
  bool MayBeRegistered = false;

  bool isPageable() const { return What >= Malloc && What <= Variable; }
};

/// The values of cudaMemcpyKind.
constexpr int64_t HostToHost = 0, HostToDevice = 1, DeviceToHost = 2,
                  DeviceToDevice = 3;

struct Pointer {
  /// Null for a null pointer, and for one of several.
  const Region *Into = nullptr;
  const Term *Offset = nullptr;
  /// Null where the call has no argument of its own for it.
  const clang::Expr *Written = nullptr;
  /// Whether the root's caller supplies the memory.
  bool IsCallers = false;

  Region::Kind kind() const { return Into ? Into->What : Region::Unknown; }
};

/// Both are null if the operation has none.
struct Amount {
  const Term *Value = nullptr;
  const clang::Expr *Written = nullptr;
};

struct Operation {
  enum Kind {
    /// Pointers has an entry for each argument.
    Launches,
    Allocates,
    Frees,
    /// To the first pointer from the second. Number is the cudaMemcpyKind.
    Copies,
    /// Number is the value.
    Fills,
    /// The host itself reads or writes.
    Touches,
    /// Any other call that is given a stream, and Thrust's algorithms.
    Enqueues,
    /// The host waits for the GPU.
    Waits,
    /// A stream waits for an event.
    Orders,
    /// Number is the device.
    Queries,
    SelectsDevice,
    /// It raises the limit on dynamic shared memory to Bytes.
    OptsIn,
    /// The user's code that was not followed.
    Unseen,
  } What;
  Spot At;
  llvm::StringRef Name;
  /// When it happens.
  const Term *Condition = nullptr;
  enum {
    NoStream,
    /// A null stream, or none where one could be given.
    DefaultStream,
    /// cudaStreamLegacy or cudaStreamPerThread.
    NamedDefault,
    OtherStream,
  } On = NoStream;
  /// Null where the call has no argument for it.
  const clang::Expr *Stream = nullptr;
  /// Whether the call returns only when its work is done.
  bool Blocks = false;
  /// Whether it calls the user's own function, whose operations follow.
  bool IsHelper = false;
  llvm::SmallVector<Pointer, 2> Pointers;
  Amount Bytes, Number;
  /// Of a launch or an opt-in. A kernel's region stands for the kernel.
  const Region *Function = nullptr;
  const Launch *Launched = nullptr;
  /// Of an opt-in: what it returns.
  const Term *Status = nullptr;
};

struct HostTrace {
  const clang::FunctionDecl *Root;
  /// If not, it has callers, and what they did before is not known.
  bool IsOutermost;
  /// Whether code was lost or jumped over.
  bool HasGaps = false;
  std::vector<Operation> Operations;
  /// For each stream that a function was given, that it is not null.
  llvm::DenseSet<const Term *> StreamsExist;

  /// The function whose body has \p At.
  const clang::FunctionDecl &functionAt(Spot At) const {
    return At.Through ? *At.Through->Callee : *Root;
  }
  /// That function, those that hold it as a lambda, and its callers.
  llvm::SmallVector<const clang::FunctionDecl *> functionsAround(Spot At) const;
  /// The first of those that takes PyTorch's tensors, or null.
  const clang::FunctionDecl *operatorAround(Spot At) const;
};

} // namespace cudalint::kernel
