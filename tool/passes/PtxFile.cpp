#include "tool/passes/PtxFile.h"

#include "checks/Catalogue.h"
#include "tool/project/Files.h"
#include "toolkit/ReleaseLimits.h"

using namespace llvm;

namespace cudalint {

static Location locationIn(const std::string &Path, StringRef Text,
                           size_t Offset) {
  StringRef Before = Text.take_front(Offset);
  Before.consume_front(ByteOrderMark);
  return {Path, static_cast<unsigned>(Before.count('\n') + 1),
          static_cast<unsigned>(Before.size() - Before.rfind('\n'))};
}

UnitResult lintPtxFile(const Toolkit &Kit, const Unit &File) {
  const Check &Entry = *findCheck("cuda-toolkit-mismatch");
  if (!File.Checks.contains(std::string(Entry.Name)))
    return {};
  Expected<std::string> Text = readText(File.Path);
  if (!Text)
    return UnitResult::failed(toString(Text.takeError()));
  PtxHeader Header = parsePtxHeader(*Text);
  UnitResult Result;
  if (!Header.Isa || !Header.Target)
    Result = {Status::Partial,
              {"it does not begin with '.version' and '.target', as a PTX "
               "module does; exclude it if it is not one"}};
  for (PtxFault &Fault : ReleaseLimits(Kit, File.MinCuda).faultsIn(Header))
    Result.Findings.push_back({std::string(Entry.Name), Entry.Level,
                               locationIn(File.Path, *Text, Fault.Offset),
                               std::move(Fault.Message)});
  return Result;
}

} // namespace cudalint
