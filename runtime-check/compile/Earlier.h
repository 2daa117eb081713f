// The version of the sources that --against names.
#pragma once

#include "runtime-check/compile/Compile.h"
#include "support/Files.h"

namespace cudalint::runtime {

/// \p Against is a file, which takes the place of the job's first source, or
/// else a git revision. A fix may lie in a header, so a revision's whole tree
/// is checked out, into \p Scratch. What it lacks comes from the working tree.
CompileJob earlierVersion(CompileJob Job, const std::string &Against,
                          const TemporaryFolder &Scratch);

} // namespace cudalint::runtime
