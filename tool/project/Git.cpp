#include "tool/project/Git.h"

#include "support/Process.h"
#include "support/Text.h"
#include "tool/source/Paths.h"

using namespace llvm;

namespace cudalint {

/// The NUL-separated names that git prints.
static Expected<std::vector<std::string>>
git(const std::string &Folder, std::vector<std::string> Arguments) {
  // A hook's GIT_DIR is relative to another folder than ours.
  Arguments.insert(Arguments.begin(),
                   {"env", "-u", "GIT_DIR", "-u", "GIT_INDEX_FILE", "git",
                    "--no-optional-locks", "-c", "core.fsmonitor=false"});
  ProcessResult Result = run({Arguments, std::chrono::minutes(2), Folder});
  if (!Result.succeeded())
    return failure("git " + Result.describeEnd() + ": " +
                   StringRef(Result.Errors).split('\n').first);
  return cudalint::split(Result.Output, std::string_view("\0", 1));
}

std::set<std::string> ignoredByGit(const std::string &Folder) {
  std::set<std::string> Ignored;
  if (findUpwards(Folder, ".git").empty())
    return Ignored;
  auto Names =
      expectedToOptional(git(Folder, {"ls-files", "-z", "--others", "--ignored",
                                      "--exclude-standard", "--directory"}));
  if (!Names || is_contained(*Names, "./"))
    return Ignored;
  for (StringRef Name : *Names)
    Ignored.insert(Folder + "/" + Name.rtrim('/').str());
  return Ignored;
}

Expected<std::set<std::string>> changedSince(const std::string &Revision,
                                             const std::string &Repository) {
  auto Refuse = [&](Error Cause) {
    return failure(
        "cannot compare with '" + Revision +
        "' (a shallow clone may lack it): " + toString(std::move(Cause)));
  };
  auto Base =
      git(Repository, {"merge-base", "--end-of-options", Revision, "HEAD"});
  if (!Base)
    return Refuse(Base.takeError());
  std::set<std::string> Changed;
  for (const std::vector<std::string> &Question :
       {std::vector<std::string>{"diff-index", "-z", "--name-only",
                                 StringRef(Base->at(0)).trim().str(), "--"},
        {"ls-files", "-z", "--others", "--exclude-standard"}}) {
    auto Names = git(Repository, Question);
    if (!Names)
      return Refuse(Names.takeError());
    for (const std::string &Name : *Names)
      Changed.insert(resolvePath(Name, Repository));
  }
  return Changed;
}

} // namespace cudalint
