// Asks ptxas which targets have a piece of PTX, so that no table here needs to
// know the instruction set.
#pragma once

#include "toolkit/Toolkit.h"

#include <map>

namespace cudalint {

struct ProcessResult;

/// PTX that is too new for anything, whose refusal names the newest that is
/// not.
constexpr const char *PtxFromTheFuture = ".version 99.9\n.target sm_75\n";
std::optional<Version> newestPtxIn(std::string_view Complaint);

/// Whether a run of ptxas gave its verdict. That of CUDA 12.0 crashes after it
/// has refused a module's version.
bool hasAnswered(const ProcessResult &Ran);

/// A kernel to assemble. Neither part holds a line break.
struct PtxProbe {
  /// What stands between the parameters and the body: ".maxntid 256".
  std::string Directives;
  std::string Body;
  /// ptxas judges a kernel's resources late, and only in a faultless module.
  bool TestsResources = false;

  auto operator<=>(const PtxProbe &) const = default;
};

/// What ptxas says on each target that lacks something. Faults that have
/// nothing to do with the target are left out.
using PtxVerdict = std::map<Arch, std::string>;

/// One verdict for each probe, over all of the toolkit's targets. Empty if
/// ptxas is missing or does not work.
std::optional<std::vector<PtxVerdict>>
askPtxas(const Toolkit &Kit, const std::vector<PtxProbe> &Probes);

} // namespace cudalint
