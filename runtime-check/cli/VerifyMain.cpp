// The `verify` command.
//
//   sources --compile/--> plan --spec/ or a guess--> launches
//           --run/, in child processes--> outcomes --judge/--> report
//
// With --findings the launches come from findings/, and run under
// compute-sanitizer.

#include "runtime-check/cli/Main.h"
#include "runtime-check/cli/Prepare.h"
#include "runtime-check/run/Execute.h"
#include "toolkit/Toolkit.h"

#include <fnmatch.h>

namespace fs = std::filesystem;

namespace cudalint::runtime {
namespace {

constexpr size_t MaxSpecBytes = 16 * MiB, MaxArrayBytes = 1024 * MiB,
                 MaxPlanBytes = 2048 * MiB;

Gpu findGpu() try {
  return Driver::open().describeGpu();
} catch (const Refusal &Cause) {
  throw Refusal(Cause.what() +
                std::string("; without a GPU, use --compile-only, "
                            "or --write-plan to run elsewhere; with one, "
                            "ask 'cudalint doctor'"));
}

fs::path findSanitizer(const std::string &CudaPath, const std::string &Option) {
  if (std::optional<Toolkit> Kit = findToolkit(CudaPath))
    if (fs::path Own = Kit->Root / "bin/compute-sanitizer"; isExecutable(Own))
      return Own;
  std::vector<fs::path> Found = findAllOnPath("compute-sanitizer");
  if (Found.empty())
    throw Refusal(Option +
                  " needs compute-sanitizer, in the toolkit or on PATH");
  return Found.front();
}

std::vector<Kernel> selectKernels(std::vector<Kernel> Kernels,
                                  const std::vector<std::string> &Globs) {
  std::set<std::string> Wanted;
  for (const std::string &Glob : Globs) {
    bool Matches = false;
    for (const Kernel &Next : Kernels)
      if (Glob == Next.Name || !fnmatch(Glob.c_str(), Next.Name.c_str(), 0)) {
        Wanted.insert(Next.Key);
        Matches = true;
      }
    if (!Matches && !Kernels.empty())
      throw Refusal("no kernel matches '" + Glob +
                    "'; --compile-only lists them");
  }
  std::erase_if(Kernels, [&](const Kernel &Next) {
    return !Globs.empty() && !Wanted.contains(Next.Key);
  });
  return Kernels;
}

bool allBuilt(const Plan &Work) {
  return std::ranges::all_of(Work.Current.Builds, [](const auto &Made) {
    return Made.second.succeeded();
  });
}

/// The spec in \p File, which the plan then keeps, or else the plan's own.
Spec loadSpec(Plan &Work, const std::string &File,
              const std::vector<Kernel> &Kernels) {
  if (!File.empty()) {
    Work.SpecName = File;
    Work.SpecText = loadText(File, MaxSpecBytes);
    Work.Files.clear();
  }
  // Where nothing builds, that is the news, and not the spec's unknown names.
  if (Work.SpecName.empty() || (Kernels.empty() && !allBuilt(Work)))
    return {};
  return readSpec(
      Work.SpecText, Work.SpecName, Kernels, [&](const std::string &Name) {
        if (!File.empty() && !Work.Files.contains(Name))
          Work.Files[Name] =
              loadBytes(fs::path(File).parent_path() / Name, MaxArrayBytes);
        if (!Work.Files.contains(Name))
          throw Refusal("the plan has no file '" + Name + "'");
        return Work.Files.at(Name);
      });
}

int writeDraft(const Plan &Work, const std::vector<Kernel> &Kernels,
               const std::string &File) {
  if (Kernels.empty())
    throw Refusal("no kernel of '" + Work.Source +
                  "' is built; --compile-only says why");
  if (File.empty())
    std::cout << draftSpec(Kernels);
  else
    saveBytes(File, draftSpec(Kernels));
  return 0;
}

void savePlan(const Plan &Work, const std::string &File) {
  std::string Text = writePlan(Work);
  if (Text.size() > MaxPlanBytes)
    throw Refusal("the plan would be larger than " +
                  std::to_string(MaxPlanBytes / MiB) + " MiB");
  saveBytes(File, Text);
}

/// Refuses what it can at once, before minutes of compiling.
void checkFiles(const VerifyOptions &Given) {
  std::error_code Error;
  for (const std::string &Path : Given.Paths)
    requireRegularFile(Path);
  std::vector<std::string> Inputs = Given.Paths;
  Inputs.insert(Inputs.end(), {Given.SpecFile, Given.Against, Given.Findings});
  for (const std::string &Path : Inputs)
    if (fs::equivalent(Path, Given.PlanToWrite, Error))
      throw Refusal("--write-plan would overwrite '" + Path + "'");
  if (Given.Init && fs::exists(Given.SpecFile, Error))
    throw Refusal("--init would overwrite '" + Given.SpecFile + "'");
}

/// Says where a report with no finding is no promise.
void noteGaps(const LintReport &Linted, std::vector<std::string> &Notes) {
  for (const std::string &Path : Linted.Unchecked)
    Notes.push_back("the linter did not check all of '" + Path + "'");
  for (const LintedKernel &Next : Linted.Kernels)
    if (!Next.IsDecided)
      Notes.push_back("the linter did not decide '" + Next.Subject.Name + "'");
}

int verify(std::span<const std::string> Arguments) {
  VerifyOptions Given = parseVerifyOptions(Arguments);
  if (Given.Help) {
    std::cout << verifyHelp();
    return 0;
  }
  PlannedFindings Findings = loadFindings(Given);
  checkFiles(Given);
  int Seconds = Given.Timeout.empty()
                    ? 0
                    : parseInRange("--timeout", Given.Timeout, 1, 86400, 0);
  std::optional<RunSettings> Settings;
  auto FindGpu = [&](bool HasFindings) {
    if (Given.CompileOnly || Given.Init || !Given.PlanToWrite.empty())
      return;
    Settings = {findGpu()};
    if (Given.Sanitize || HasFindings)
      Settings->Sanitizer = findSanitizer(
          Given.CudaPath, HasFindings ? "--findings" : "--sanitize");
  };
  // Sources take minutes to compile. A plan's mistakes show at once, and on any
  // machine.
  if (Given.PlanToRun.empty())
    FindGpu(!Given.Findings.empty());

  CleanupOnExit Cleanup;
  Plan Work =
      Given.PlanToRun.empty()
          ? preparePlan(Given, std::move(Findings))
          : readPlan(loadText(Given.PlanToRun, MaxPlanBytes), Given.PlanToRun);
  std::vector<Kernel> All = Work.Current.kernels();
  std::vector<Kernel> Kernels = selectKernels(All, Given.Kernels);
  if (Given.Init)
    return writeDraft(Work, Kernels, Given.SpecFile);
  Spec Stated = loadSpec(Work, Given.SpecFile, All);
  LintReport Linted = Work.lintReport();
  bool HasFindings = !Work.Findings.Name.empty();
  if (HasFindings && !Given.CompileOnly &&
      (Given.has("--spec") || Given.has("--kernel")))
    throw Refusal("a plan with findings does not go with --spec or --kernel");
  if (!Given.PlanToRun.empty())
    FindGpu(HasFindings);
  if (!Given.PlanToWrite.empty())
    savePlan(Work, Given.PlanToWrite);

  Report Result{.Source = Work.Source,
                .Compiler = Work.Compiler,
                .Notes = Work.Notes,
                .Strict = Given.Strict};
  if (Settings) {
    Result.Device = Settings->Device;
    Settings->TimeLimit =
        std::chrono::seconds(Seconds ? Seconds : (Work.Program ? 60 : 5));
  }
  if (Work.Program) {
    std::optional<Toolkit> Kit = findToolkit(Given.CudaPath);
    Result.Rows = executeProgram(
        Work, Kit ? findLibrary(*Kit, "nvrtc").parent_path() : "", Settings);
  } else if (Settings && HasFindings) {
    Result.Trials = executeFindings(Work, Linted.Findings, *Settings);
    Result.TriesFixes = Work.Before.has_value();
    if (Linted.Findings.empty())
      noteGaps(Linted, Result.Notes);
  } else {
    Result.Rows = executeKernels(Work, Kernels, Stated, Settings);
    if (!Settings)
      checkRegisters(Work.Current, Stated, Linted, Result.Rows);
    if (All.empty() && allBuilt(Work))
      Result.Notes.emplace_back(
          "the file has no kernel; --program runs host code");
  }
  return print(Result, Given.Format);
}

} // namespace
} // namespace cudalint::runtime

int main(int Count, char **Words) {
  using namespace cudalint::runtime;
  return runMain({Words, Words + Count}, verify);
}
