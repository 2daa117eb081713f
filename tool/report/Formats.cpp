#include "tool/report/Formats.h"

#include "llvm/ADT/StringSwitch.h"

namespace cudalint {

void writeReport(llvm::StringRef Format, const Report &Outcome,
                 llvm::raw_ostream &Out) {
  llvm::StringSwitch<decltype(&writeText)>(Format)
      .Case("json", writeJson)
      .Case("sarif", writeSarif)
      .Case("github", writeGitHub)
      .Case("gitlab", writeGitLab)
      .Case("junit", writeJUnit)
      .Default(writeText)(Outcome, Out);
}

} // namespace cudalint
