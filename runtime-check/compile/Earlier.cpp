#include "runtime-check/compile/Compile.h"

#include "support/Process.h"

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

/// The names of the files in \p Copy that \p Root no longer has in that place.
static std::set<fs::path> namesThatLeft(const fs::path &Root,
                                        const fs::path &Copy) {
  std::set<fs::path> Names;
  std::error_code Error;
  for (const auto &Old : fs::recursive_directory_iterator(Copy))
    if (!Old.is_directory(Error) &&
        !fs::exists(Root / Old.path().lexically_relative(Copy), Error))
      Names.insert(Old.path().filename());
  return Names;
}

/// Links into \p Copy what only \p Folder has: generated headers, and the
/// contents of submodules. A file that has \p Moved would hide its old self.
static void linkMissing(const fs::path &Folder, const fs::path &Copy,
                        const std::set<fs::path> &Moved) {
  std::error_code Error;
  for (const auto &Present : fs::directory_iterator(Folder, Error)) {
    fs::path Name = Present.path().filename();
    fs::file_status Old = fs::symlink_status(Copy / Name, Error);
    if (fs::is_directory(Old))
      linkMissing(Present, Copy / Name, Moved);
    else if (!fs::exists(Old) && Name != ".git" && !Moved.contains(Name))
      fs::create_symlink(Present, Copy / Name);
  }
}

CompileJob earlierVersion(CompileJob Job, const std::string &Against,
                          const TemporaryFolder &Scratch) {
  fs::path Folder = fs::canonical(Job.Sources.front()).parent_path();
  std::error_code NotAFile;
  if (fs::is_regular_file(Against, NotAFile)) {
    Job.Sources.front() = Against;
    Job.Options.Passed.push_back({NvccFlag::Include, "-I", Folder});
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
  fs::path Copy = Scratch / CheckoutFolder;
  git(Root, {"read-tree", Tree}, Failure, {Index});
  git(Root, {"checkout-index", "--all", "--prefix=" + Copy.string() + "/"},
      Failure, {Index});

  auto InCopy = [&](const fs::path &Source) {
    return Copy / fs::canonical(Source).lexically_relative(Root);
  };
  if (!fs::exists(InCopy(Job.Sources.front())))
    throw Refusal("--against: revision '" + Against + "' has no '" +
                  Job.Sources.front().string() + "'");
  linkMissing(Root, Copy, namesThatLeft(Root, Copy));
  Job.Options.moveTo(Root, Copy);
  for (fs::path &Source : Job.Sources)
    if (fs::exists(InCopy(Source)))
      Source = InCopy(Source);
  return Job;
}

} // namespace cudalint::runtime
