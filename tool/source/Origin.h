// Carries places in a text that is made of pieces out to the file that the user
// wrote. Places in any other text stay as they are.
#pragma once

#include "checks/Finding.h"
#include "tool/source/FileSystem.h"

namespace cudalint {

/// With \p IsEnd, \p Where lies just past a range.
Location originOf(const Location &Where, const FileSystem &Files,
                  bool IsEnd = false);

/// Moves all of \p Fault's places. A fix gets the escapes that its place needs,
/// and is dropped if that place cannot spell it.
void moveToOrigin(Finding &Fault, const FileSystem &Files);

} // namespace cudalint
