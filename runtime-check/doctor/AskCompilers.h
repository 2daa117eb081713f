// Asks each compiler for its release, its targets and its PTX. The table of
// releases answers only what a tool will not.
#pragma once

#include "runtime-check/doctor/Image.h"
#include "runtime-check/doctor/Machine.h"
#include "runtime-check/support/Child.h"

namespace cudalint::runtime {

/// Fills in \p Here's compilers. One that crashes, or takes longer than \p
/// Limit over a question, gets a `Fault`.
void askCompilers(Machine &Here, std::chrono::seconds Limit);

/// What a ptxas that knows the version and the target of a PTX file says
/// against it: "" for nothing. Empty if \p File is not PTX, or there is no such
/// ptxas.
std::optional<std::string> assemble(const Machine &Here, const Image &File,
                                    std::chrono::seconds Limit);

extern const ChildJob AskNvrtcJob;

} // namespace cudalint::runtime
