#include "checks/Catalogue.h"

#include "checks/device/DeviceChecks.h"
#include "checks/jit/JitChecks.h"

namespace cudalint {

// clang-format off
static constexpr Check Checks[] = {
    {"cuda-device-host-only", Severity::Error, Side::Device, checkHostOnly,
#include "checks/device/HostOnly.md.inc"
    },
    {"cuda-device-arch-feature", Severity::Error, Side::Both, checkArchFeature,
#include "checks/device/ArchFeature.md.inc"
    , /*NarrowsToStated=*/true},
    {"cuda-device-arch-macro", Severity::Error, Side::Both, checkArchMacro,
#include "checks/device/ArchMacro.md.inc"
    },
    {"cuda-device-arch-abi", Severity::Error, Side::Both, checkArchAbi,
#include "checks/device/ArchAbi.md.inc"
    },
    {"cuda-device-empty-kernel", Severity::Warning, Side::Both, checkEmptyKernel,
#include "checks/device/EmptyKernel.md.inc"
    , /*NarrowsToStated=*/true},
    {"cuda-jit-option-value", Severity::Error, Side::Host, checkOptionValue,
#include "checks/jit/OptionValue.md.inc"
    },
    {"cuda-jit-option-arrays", Severity::Error, Side::Host, checkOptionArrays,
#include "checks/jit/OptionArrays.md.inc"
    },
    {"cuda-jit-error-log", Severity::Warning, Side::Host, checkErrorLog,
#include "checks/jit/ErrorLog.md.inc"
    },
    {"cuda-jit-arch-unchecked", Severity::Warning, Side::Host, checkArchUnchecked,
#include "checks/jit/ArchUnchecked.md.inc"
    },
    {"cuda-jit-unterminated-ptx", Severity::Error, Side::Host, checkUnterminatedPtx,
#include "checks/jit/UnterminatedPtx.md.inc"
    },
    {"cuda-toolkit-mismatch", Severity::Error, Side::Host, checkToolkitMismatch,
#include "checks/toolkit/ToolkitMismatch.md.inc"
    },
};
// clang-format on

std::string_view Check::summary() const {
  std::string_view Body = Page.substr(Page.find("\n\n") + 2);
  return Body.substr(0, Body.find('\n'));
}

std::span<const Check> allChecks() { return Checks; }

std::set<std::string> allCheckNames() {
  std::set<std::string> Names;
  for (const Check &Entry : Checks)
    Names.emplace(Entry.Name);
  return Names;
}

const Check *findCheck(std::string_view Name) {
  for (const Check &Entry : Checks)
    if (Entry.Name == Name)
      return &Entry;
  return nullptr;
}

} // namespace cudalint
