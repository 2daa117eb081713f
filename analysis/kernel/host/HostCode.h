// The file's host code, run from its outermost callers on unknown inputs. This
// is the one model of launches, for the kernel checks and the host's.
#pragma once

#include "analysis/kernel/host/Operation.h"

namespace cudalint::kernel {

class HostCode {
public:
  enum Scope { OnlyLaunches, AllOfCuda };

  explicit HostCode(Pass &P, Scope Wanted = AllOfCuda);

  /// Calls \p Visit with each operation of a kind, and with its trace.
  template <class Visitor>
  void forEach(Operation::Kind What, Visitor Visit) const {
    for (const HostTrace &Run : Traces)
      for (const Operation &Made : Run.Operations)
        if (Made.What == What)
          Visit(Run, Made);
  }

  /// Whether \p Made happens for some input for which \p Also holds. What no
  /// solver can judge is taken to be possible.
  bool mayHappen(const Operation &Made, const Term *Also = nullptr) const;
  /// Inputs for which \p Made happens and \p Goal holds, if any are found.
  std::optional<Sample> find(const Operation &Made, const Term *Goal) const;

  /// The largest value above \p Floor that the code itself gives \p Size at
  /// \p Made: the 512 of `big ? 512 : 256`, or the 1024 of `min(n, 1024)`.
  std::optional<int64_t> largest(const Operation &Made, const Term *Size,
                                 int64_t Floor) const;
  /// The product of those sides of a launch's block that the code fixes.
  const Term *threadsOf(const Operation &Made) const;
  /// Whether a function that was not followed gives a part of \p Size, and
  /// does not just choose among its values.
  bool restsOnUnseenCall(const Term *Size) const;

  /// With notes on the calls that lead there, from \p From if that is given.
  Site siteOf(const Operation &Made,
              const clang::FunctionDecl *From = nullptr) const;

  /// What the tensors' numel() gives.
  llvm::DenseSet<const Term *> ElementCounts;
  std::unique_ptr<Program> Code;
  std::deque<HostTrace> Traces;

private:
  friend class HostRun;

  void explore(const clang::FunctionDecl &Root, bool IsOutermost);

  std::deque<Launch> Launches;
  std::deque<Region> Regions;
  /// Of what is not local to a run.
  llvm::DenseMap<const Object *, Region *> RegionOf;
  /// The launches and functions that some run came to.
  llvm::DenseSet<const void *> Reached;
};

} // namespace cudalint::kernel
