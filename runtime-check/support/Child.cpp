#include "runtime-check/support/Child.h"

#include "support/Files.h"

#include <cstdio>
#include <unistd.h>

namespace cudalint::runtime {

constexpr const char *ChildOption = "--internal-job";

ChildResult runInChild(const ChildJob &Job, const std::string &Request,
                       std::chrono::milliseconds TimeLimit,
                       std::vector<std::string> Wrapper) {
  TemporaryFolder Folder;
  saveBytes(Folder / "request", Request);
  Wrapper.insert(Wrapper.end(), {ownExecutable(), ChildOption, Job.Name,
                                 Folder / "request", Folder / "reply"});
  ChildResult Result{.Process = run({std::move(Wrapper), TimeLimit})};
  if (std::filesystem::exists(Folder / "reply"))
    Result.Reply = loadBytes(Folder / "reply");
  return Result;
}

void serveIfChild(std::span<const std::string> Arguments,
                  std::span<const ChildJob> Jobs) {
  if (Arguments.size() != 4 || Arguments[0] != ChildOption)
    return;
  for (const ChildJob &Job : Jobs) {
    if (Arguments[1] != Job.Name)
      continue;
    saveAtomically(Arguments[3], Job.Serve(loadBytes(Arguments[2])));
    std::fflush(stdout);
    // The driver's exit handlers would wait for a kernel that never ends.
    _exit(0);
  }
}

} // namespace cudalint::runtime
