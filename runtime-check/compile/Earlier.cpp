#include "runtime-check/compile/Earlier.h"

#include "runtime-check/support/Refusal.h"

namespace fs = std::filesystem;

namespace cudalint::runtime {

static std::string git(const fs::path &Folder,
                       std::vector<std::string> Arguments,
                       const std::string &Failure,
                       std::vector<std::string> Environment = {}) {
  Arguments.insert(Arguments.begin(), "git");
  ProcessResult Result =
      run({Arguments, std::chrono::minutes(5), Folder, std::move(Environment)});
  if (!Result.succeeded())
    throw Refusal(Failure + " (git: " +
                  Result.Errors.substr(0, Result.Errors.find('\n')) + ")");
  return Result.Output.substr(0, Result.Output.find('\n'));
}

CompileJob earlierVersion(CompileJob Job, const std::string &Against,
                          const TemporaryFolder &Scratch) {
  fs::path Folder = fs::canonical(Job.Sources.front()).parent_path();
  std::error_code NotAFile;
  if (fs::is_regular_file(Against, NotAFile)) {
    Job.Sources.front() = Against;
    Job.Options.Words.push_back("-I" + Folder.string());
    return Job;
  }

  std::string Unknown =
      "--against: '" + Against + "' is neither a file nor a git revision";
  fs::path Root = git(Folder, {"rev-parse", "--show-toplevel"}, Unknown);
  std::string Tree = git(
      Root, {"rev-parse", "--verify", "--end-of-options", Against + "^{tree}"},
      Unknown);
  // An index of our own leaves the user's as it is.
  std::string Index = "GIT_INDEX_FILE=" + (Scratch / "index").string();
  std::string Failure = "cannot check out '" + Against + "'";
  fs::path Copy = Scratch / "before";
  git(Root, {"read-tree", Tree}, Failure, {Index});
  git(Root, {"checkout-index", "--all", "--prefix=" + Copy.string() + "/"},
      Failure, {Index});

  Job.Options = Job.Options.movedTo(Root, Copy);
  Job.Options.Words.push_back("-I" + Folder.string());
  for (fs::path &Source : Job.Sources) {
    fs::path Old = Copy / fs::canonical(Source).lexically_relative(Root);
    if (fs::exists(Old))
      Source = Old;
    else if (&Source == &Job.Sources.front())
      throw Refusal("--against: revision '" + Against + "' has no '" +
                    Source.string() + "'");
  }
  return Job;
}

} // namespace cudalint::runtime
