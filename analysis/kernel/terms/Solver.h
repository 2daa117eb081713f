// Finds values that satisfy conditions: by trying a few, and else with Z3.
#pragma once

#include "analysis/kernel/terms/Sample.h"

#include "llvm/ADT/SetVector.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace cudalint::kernel {

using Conditions = std::vector<const Term *>;
using Variables = llvm::SmallSetVector<const Term *, 8>;

/// The inputs and indices in a term.
Variables variablesOf(const Term *Condition);

/// Those of \p All that bear on \p Free, also through each other. Their
/// variables are added to it.
Conditions relatedTo(Variables &Free, const Conditions &All);

class Solver {
public:
  Solver();
  ~Solver();

  /// A sample near \p Start in which all conditions hold. Inputs are not
  /// negative. Empty if there is none, if a condition is inexact, or if Z3 ran
  /// out of steps.
  std::optional<Sample> satisfy(const Conditions &All, Sample Start);

  /// Z3 is a shared library, and its answers may change with it.
  static std::string version();

  /// After an empty answer: whether there may be a sample all the same.
  bool IsUnsure = false;

private:
  bool askZ3(const Conditions &Related, llvm::ArrayRef<const Term *> Free,
             Sample &Values);

  struct Z3;
  /// Made on first use, as most files need none.
  std::unique_ptr<Z3> Backend;
  /// Z3's answers. The instances of a template ask the same questions.
  std::map<Conditions, std::optional<std::vector<int64_t>>> Answers;
};

} // namespace cudalint::kernel
