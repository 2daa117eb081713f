// Turns flags that were read, and may be in doubt, into those of a unit.
#pragma once

#include "tool/project/Reader.h"
#include "tool/project/Unit.h"

namespace cudalint {

/// Sets \p Build's flags. They are Known only if nothing that matters is in
/// doubt. A command that cannot be used leaves them as they are.
void applyCommand(const ReadCommand &Command, const Toolkit &Kit,
                  const FileSystem &Files, Unit &Build);

/// As the words of a command, one flag in each.
std::vector<std::string> spellFlags(const CompileFlags &Flags);

} // namespace cudalint
