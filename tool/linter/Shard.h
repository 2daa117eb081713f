// Splits a run between machines.
#pragma once

#include "tool/project/Unit.h"
#include "tool/report/Report.h"

namespace cudalint {

/// A rough measure of the time that a file takes to lint.
uint64_t costOf(const Unit &File, const FileSystem &Texts);

/// The paths of \p Part's share of \p Files, and of the headers that go with
/// them: each with the first file that includes it. The shares depend on the
/// files' paths and contents alone, and cost about the same. Sets its Division.
std::set<std::string> takeShare(Shard &Part, llvm::ArrayRef<const Unit *> Files,
                                const FileSystem &Texts);

} // namespace cudalint
