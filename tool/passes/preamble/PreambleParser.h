// Parses the passes of one file on preambles, which it finds in the cache or
// builds. A parse that may differ from a plain one is never handed on.
#pragma once

#include "tool/passes/Parser.h"

namespace cudalint {

using PassParser = std::function<decltype(parse)>;

/// As parse, for the passes of \p File, which is built for \p Archs. It says in
/// \p Trace what it builds.
PassParser makePreambleParser(const LintContext &Run, const Unit &File,
                              const ArchSet &Archs,
                              std::vector<std::string> &Trace);

} // namespace cudalint
