#include "runtime-check/findings/Lint.h"

#include "support/Process.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

namespace fs = std::filesystem;
using nlohmann::json;

namespace cudalint::runtime {

/// A database with the one command. Flags after "--" would only be added to the
/// project's, whose include folders lead out of an earlier version's checkout.
static std::string databaseFor(const fs::path &Source, const CompileJob &Job) {
  std::vector<std::string> Words = Job.Options.forNvcc();
  Words.insert(Words.begin(), "nvcc");
  Words.insert(Words.end(), {"-x", "cu", "-c", Source});
  json Entry{{"directory", fs::current_path().string()},
             {"file", Source.string()},
             {"arguments", Words}};
  return json::array({Entry}).dump(-1, ' ', false,
                                   json::error_handler_t::replace);
}

std::string lint(const fs::path &Source, const CompileJob &Job,
                 const std::string &Checks, const std::string &CudaPath) {
  TemporaryFolder Folder;
  saveBytes(Folder / "compile_commands.json", databaseFor(Source, Job));
  fs::path Sibling = ownExecutable().parent_path() / "cudalint";
  std::vector<std::string> Words{isExecutable(Sibling) ? Sibling : "cudalint",
                                 "--format=json",
                                 "--checks=" + Checks,
                                 "--arch=" +
                                     join(archNames(Job.Options.Targets), ","),
                                 Source,
                                 "-p",
                                 Folder.path()};
  if (!CudaPath.empty())
    Words.push_back("--cuda-path=" + CudaPath);
  ProcessResult Result = run({Words, std::chrono::minutes(30)});
  if (Result.ExitCode == 0 || Result.ExitCode == 1)
    return Result.Output;
  throw Refusal("cannot lint the source: cudalint " + Result.describeEnd() +
                ": " + join(split(Result.Errors, "\n"), "; "));
}

} // namespace cudalint::runtime
