// What one launch says about one branch. Judge weighs these.
#pragma once

#include "runtime-check/kernel/Launch.h"
#include "toolkit/Arch.h"

namespace cudalint::runtime {

/// One version of a kernel's code, and how it did in each launch.
struct Branch {
  ArchSet Archs;
  Entry Facts;
  std::vector<Outcome> Outcomes;

  const Outcome *firstThatEnds(Outcome::Ending End) const;
};

struct Evidence {
  enum Kind {
    Agrees,
    Traps,
    /// It goes wrong where the spec, or the reference, says it should not.
    Fails,
    /// Something is odd, but a correct kernel could do the same.
    Doubtful,
    /// The guess does not suit the kernel, or its results cannot be compared.
    Unusable,
  };
  Kind Shows = Agrees;
  std::string Detail, Log;
};

/// What the others are held to in launch \p Index: the newest branch that ran
/// well, if possible one that wrote something. Null if none did.
const Branch *chooseReference(const std::vector<Branch> &Branches,
                              const Launch &Run, size_t Index);

/// What launch \p Index shows of \p Subject. \p Reference may be null, or
/// \p Subject itself; the details call it \p ReferenceName.
Evidence examine(const Launch &Run, size_t Index, const Branch &Subject,
                 const Branch *Reference, const std::string &ReferenceName);

/// "crashes (...)" or "writes out[-1], ...", for an outcome that is not clean.
std::string describeFault(const Launch &Run, const Outcome &Result);

} // namespace cudalint::runtime
