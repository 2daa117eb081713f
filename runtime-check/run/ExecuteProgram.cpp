#include "runtime-check/run/Execute.h"
#include "support/Files.h"
#include "support/Text.h"

namespace fs = std::filesystem;

namespace cudalint::runtime {

static ProgramRun runProgram(const Build &Program, const ProgramCheck &Check,
                             const fs::path &Libraries,
                             const std::optional<RunSettings> &Settings) {
  if (!Program.succeeded())
    return {{Status::Failed, "does not build", Program.Log}};
  if (!Settings)
    return {{Status::CompiledOnly}};
  TemporaryFolder Folder;
  saveBytes(Folder / "program", Program.Image);
  fs::permissions(Folder / "program", fs::perms::owner_all);
  Command Run{Check.Arguments, Settings->TimeLimit};
  Run.Arguments.insert(Run.Arguments.begin(), Folder / "program");
  if (!Settings->Sanitizer.empty())
    Run.Arguments.insert(Run.Arguments.begin(),
                         {Settings->Sanitizer, "--report-api-errors", "no",
                          "--error-exitcode", "99"});
  std::vector<std::string> Folders = split(environment("LD_LIBRARY_PATH"), ":");
  if (!Libraries.empty())
    Folders.push_back(Libraries);
  Run.Environment = {"LD_LIBRARY_PATH=" + join(Folders, ":")};
  return judgeProgram(run(Run), Check);
}

std::vector<Row> executeProgram(const Plan &Work, const fs::path &Libraries,
                                const std::optional<RunSettings> &Settings) {
  std::vector<Row> Rows;
  ProgramRun Now =
      runProgram(Work.Current.Program, *Work.Program, Libraries, Settings);
  if (Work.Before) {
    ProgramRun Then =
        runProgram(Work.Before->Program, *Work.Program, Libraries, Settings);
    Now.Result = judgeProgramChange(Then, Now);
    Rows.push_back({Row::Program, "program", true, {{Arch(), Then.Result}}});
  }
  Rows.push_back({Row::Program, "program", false, {{Arch(), Now.Result}}});
  return Rows;
}

} // namespace cudalint::runtime
