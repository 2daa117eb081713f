// A choice of values for all that terms depend on: one thread of one launch.
#pragma once

#include "analysis/kernel/terms/Term.h"

#include <array>

namespace cudalint::kernel {

using Triple = std::array<int64_t, 3>;

struct Sample {
  /// The value of the inputs that Chosen lacks. They lie up to seven times
  /// Spread away from it.
  int64_t Usual = 512, Spread = 0;
  llvm::DenseMap<const Term *, int64_t> Chosen{};
  Triple Thread{}, Block{};

  int64_t input(const Term *Input) const;
  /// Gives an input or an index its value.
  void choose(const Term *Variable, int64_t Value);

  /// Empty if the term has an unknown part. With \p HashesData, what a thread
  /// loads is a hash of where it is from, which tells only whether it differs.
  std::optional<int64_t> evaluate(const Term *Root,
                                  bool HashesData = false) const;
};

/// The index of the block's thread number \p Lane.
inline Triple threadOf(int Lane, const Triple &Size) {
  return {Lane % Size[0], Lane / Size[0] % Size[1], Lane / Size[0] / Size[1]};
}

} // namespace cudalint::kernel
