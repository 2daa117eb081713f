#include "runtime-check/support/Child.h"

#include "support/Files.h"

#include <cstdio>
#include <unistd.h>

namespace cudalint::runtime {

constexpr const char *ChildOption = "--internal-job";

ChildResult<std::string> runInChild(Command How, const char *Job,
                                    std::string_view Request) {
  TemporaryFolder Folder;
  saveBytes(Folder / "request", Request);
  How.Arguments.insert(How.Arguments.end(),
                       {ownExecutable(), ChildOption, Job, Folder / "request",
                        Folder / "reply"});
  ChildResult<std::string> Result{.Process = run(How)};
  if (std::filesystem::exists(Folder / "reply"))
    Result.Reply = loadBytes(Folder / "reply");
  return Result;
}

void serveIfChild(std::span<const std::string> Arguments) {
  if (Arguments.size() != 4 || Arguments[0] != ChildOption ||
      !ChildJobs.contains(Arguments[1]))
    return;
  saveAtomically(Arguments[3],
                 ChildJobs[Arguments[1]](loadBytes(Arguments[2])));
  std::fflush(stdout);
  // The driver's exit handlers would wait for a kernel that never ends.
  _exit(0);
}

} // namespace cudalint::runtime
