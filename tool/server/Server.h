// The Language Server Protocol on stdin and stdout.
//
//   Server (messages) -> Session (documents, scheduling) -> Job (processes)
//                     <- Answers (diagnostics, actions, hovers)
#pragma once

#include "tool/linter/Linter.h"

namespace cudalint {

/// Serves until the client leaves, and returns whether it shut the server down
/// first. \p Lint must have no workers of its own.
bool serveEditor(Linter &Lint, const WorkerLimits &Limits);

} // namespace cudalint
