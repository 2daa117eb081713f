// The toolkit's structs that are sent or stored.
#pragma once

#include "support/Encoding.h"
#include "toolkit/Arch.h"
#include "toolkit/Version.h"

namespace cudalint {

CUDALINT_FIELDS(Arch, Number, Kind)
CUDALINT_FIELDS(Version, Major, Minor)

} // namespace cudalint
