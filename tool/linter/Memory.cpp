#include "tool/linter/Memory.h"

#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringRef.h"

#include <algorithm>

namespace cudalint {

static std::optional<uint64_t> numberIn(const std::string &Path,
                                        llvm::StringRef Label) {
  std::string Text = readFile(Path).value_or("");
  llvm::StringRef Rest =
      (Label.empty() ? llvm::StringRef(Text)
                     : llvm::StringRef(Text).split(Label).second)
          .ltrim();
  uint64_t Number = 0;
  return Rest.consumeInteger(10, Number) ? std::nullopt : std::optional(Number);
}

uint64_t freeMemory() {
  uint64_t Free = UINT64_MAX;
  if (auto Kilobytes = numberIn("/proc/meminfo", "MemAvailable:"))
    Free = *Kilobytes << 10;
  for (const char *Limit : {"/sys/fs/cgroup/memory.max",
                            "/sys/fs/cgroup/memory/memory.limit_in_bytes"})
    Free = std::min(Free, numberIn(Limit, "").value_or(Free));
  return Free;
}

uint64_t residentMemory(pid_t Process) {
  return numberIn("/proc/" + std::to_string(Process) + "/status", "VmRSS:")
             .value_or(0)
         << 10;
}

} // namespace cudalint
