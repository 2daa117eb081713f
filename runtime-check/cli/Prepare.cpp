#include "runtime-check/cli/Prepare.h"

#include "runtime-check/compile/Compile.h"
#include "runtime-check/cuda/Nvrtc.h"
#include "runtime-check/findings/Lint.h"
#include "runtime-check/kernel/SourceNames.h"
#include "support/Text.h"

#include <thread>

namespace fs = std::filesystem;

namespace cudalint::runtime {
namespace {

/// --arch, or else the flags' targets, or else all that the compiler has. An
/// `f` variant's branches are also its `a` variant's.
ArchSet chooseTargets(const VerifyOptions &Given, ArchSet Stated,
                      const ArchSet &Known) {
  if (!Given.Archs.empty())
    Stated.clear();
  for (const std::string &Word : split(Given.Archs, ",; ")) {
    if (Word == "all")
      Stated.insert(Known.begin(), Known.end());
    else if (std::optional<Arch> Target = Arch::parse(Word))
      Stated.insert(*Target);
    else
      throw Refusal("unknown architecture '" + Word + "'");
  }
  for (Arch Target : Stated)
    if (!Known.contains(Target))
      throw Refusal("the toolkit has no " + Target.name() + "; it has " +
                    describeArchs(Known));
  if (Stated.empty() && !Given.Program)
    for (Arch Target : Known)
      if (Target.Kind != Arch::Variant::Family)
        Stated.insert(Target);
  return Stated;
}

/// Refuses what nvcc would leave unquoted when a shell starts its stages.
void refuseShellText(const CompileJob &Job) {
  auto Refuse = [](const std::string &Text) {
    throw Refusal("nvcc would let a shell interpret '" + Text + "'");
  };
  for (const fs::path &Source : Job.Sources)
    if (std::string Path = fs::absolute(Source);
        Path.find_first_of("$`\"\\\n") != Path.npos)
      Refuse(Path);
  for (const std::string &Word : Job.Options.forNvcc())
    if (Word.find('`') != Word.npos || Word.find("$(") != Word.npos)
      Refuse(Word);
  // Its stages also split their files' paths at commas.
  if (std::string Folder = environment("TMPDIR");
      Folder.find_first_of("$`\"\\\n,") != Folder.npos)
    throw Refusal("nvcc cannot keep its files in '" + Folder +
                  "'; set TMPDIR to a plainer path");
}

/// Refuses a header that was not found, since that says nothing of the code.
void refuseMissingHeader(const Compiled &Side, const std::string &Lead) {
  std::string Logs = Side.Program.Log;
  for (const auto &[Target, Made] : Side.Builds)
    Logs += '\n' + Made.Log;
  for (const std::string &Line : split(Logs, "\n"))
    if ((Line.find("fatal error") != Line.npos &&
         Line.ends_with("No such file or directory")) ||
        Line.find("open source file") != Line.npos)
      throw Refusal(Lead + Line + "; give its folder after '--', with -I");
}

void noteMissingKernels(Plan &Work, const std::string &Text) {
  std::set<std::string> Declared = SourceNames(Text).kernels();
  std::vector<Kernel> Kernels = Work.Current.kernels();
  for (const Kernel &Found : Kernels)
    Declared.erase(Signature::parse(Found.Key).identifier());
  if (std::ranges::none_of(Work.Current.Builds, [](const auto &Made) {
        return Made.second.succeeded();
      }))
    return;
  for (const std::string &Name : Declared)
    Work.Notes.push_back("'" + Name +
                         "' is in no build; if it is a template, name an "
                         "instance with --instantiate");
  if (Work.Before)
    for (const Kernel &Old : Work.Before->kernels())
      if (std::ranges::find(Kernels, Old.Key, &Kernel::Key) == Kernels.end())
        Work.Notes.push_back("'" + Old.Key +
                             "' is only in the earlier version, so it is not "
                             "compared");
}

Plan preparePtx(const VerifyOptions &Given, const std::optional<Toolkit> &Kit) {
  if (Given.Program || Given.UseNvrtc || !Given.Archs.empty() ||
      !Given.Instances.empty() || !Given.Findings.empty())
    throw Refusal("a .ptx file is taken as it is, without --program, --nvrtc, "
                  "--arch, --instantiate or --findings");
  fs::path Ptxas = Kit ? Kit->Ptxas : "";
  if (Ptxas.empty() && Given.CompileOnly)
    throw Refusal(explainMissingToolkit(Given.CudaPath));
  Plan Work{Given.Name.empty() ? Given.Paths[0] : Given.Name,
            Ptxas.empty() ? "no toolkit" : "ptxas " + Kit->Release.str()};
  Work.Current = adoptPtx(Given.Paths[0], Kit, Work.Notes);
  if (!Given.Against.empty()) {
    TemporaryFolder Scratch;
    Work.Before = adoptPtx(
        earlierVersion({{Given.Paths[0]}}, Given.Against, Scratch).Sources[0],
        Kit, Work.Notes);
  }
  return Work;
}

Flags readFlags(const VerifyOptions &Given, const Toolkit &Kit) {
  // With no flags at all, assume the permissive setting, as the linter does.
  auto Words = Given.NvccFlags.value_or(std::vector<std::string>{
      "--expt-relaxed-constexpr", "--extended-lambda"});
  if (Given.UseNvrtc)
    return Flags::parse(Words, Kit);
  Flags Parsed = Flags::parse(Words, Kit, readNvccVariable(PrependVariable),
                              readNvccVariable(AppendVariable));
  // nvcc reads the rest itself, and they must not change what it is asked for.
  filterNvccVariables(Flags::isPassed);
  return Parsed;
}

/// Returns the compiler's name and version.
std::string chooseCompiler(const VerifyOptions &Given, const Toolkit &Kit,
                           CompileJob &Job) {
  ArchSet Known = Kit.archs();
  std::string Name;
  if (Given.UseNvrtc) {
    Job.NvrtcLibrary = findLibrary(Kit, "nvrtc");
    if (Job.NvrtcLibrary.empty())
      throw Refusal("the toolkit in '" + Kit.Root.string() +
                    "' has no NVRTC; try 'pip install nvidia-cuda-nvrtc'");
    Nvrtc Library = Nvrtc::open(Job.NvrtcLibrary);
    ArchSet Plain = Library.archs();
    std::erase_if(
        Known, [&](Arch Target) { return !Plain.contains({Target.Number}); });
    Name = "NVRTC " + Library.version().str();
  } else if (Kit.Nvcc.empty()) {
    throw Refusal(
        "the toolkit in '" + Kit.Root.string() +
        "' has no nvcc; name another with --cuda-path, or use --nvrtc");
  } else {
    Name =
        "nvcc " + Kit.Release.str() + "." + std::to_string(Kit.buildNumber());
  }
  Job.Options.Targets = chooseTargets(Given, Job.Options.Targets, Known);
  return Name;
}

/// The report on \p Version, which may be checked out in \p Scratch.
PlannedFindings lintFindings(const VerifyOptions &Given,
                             const CompileJob &Version,
                             const TemporaryFolder &Scratch) {
  std::string Text = lint(Given.Against.empty() ? fs::path(Given.Findings)
                                                : Version.Sources[0],
                          Version, "cuda-kernel-*", Given.CudaPath);
  // The folder will be gone when the paths are shown.
  std::string Folder = fs::canonical(Scratch.path()) / CheckoutFolder / "";
  for (size_t At = 0; (At = Text.find(Folder, At)) != Text.npos;)
    Text.erase(At, Folder.size());
  return {"the linter's report", Text};
}

/// Gives \p Work the linter's report on the source's launches, without the
/// witnesses, whose blocks may be ones that nobody uses. Without a working
/// linter it leaves a note, since code that builds must not fail for that.
void lintLaunches(const VerifyOptions &Given, const CompileJob &Job,
                  Plan &Work) try {
  PlannedFindings Linted{
      "the linter's report",
      lint(Given.Findings, Job, "cuda-kernel-bounds", Given.CudaPath)};
  readLintReport(Linted.Text, Linted.Name);
  Work.Findings = {Linted.Name, narrowLintReport(Linted.Text, "")};
} catch (const Refusal &Cause) {
  Work.Notes.push_back(
      std::string(
          "the source's launches were not held to the limit on registers: ") +
      Cause.what());
}

/// Those of \p Targets that some witness is for, or all if that leaves none.
ArchSet targetsFor(const std::vector<Finding> &Findings,
                   const ArchSet &Targets) {
  ArchSet Wanted;
  for (const Finding &Next : Findings)
    if (Next.Run)
      Wanted = unite(Wanted, Next.Archs.empty() ? Targets
                                                : common(Next.Archs, Targets));
  return Wanted.empty() ? Targets : Wanted;
}

/// Compiles once more, with the instances that witnesses name and that nothing
/// in the source uses. A name that nvcc rejects must not cost the other ones.
void addInstances(const Toolkit &Kit, CompileJob Job,
                  const std::vector<Finding> &Findings, Compiled &Side) {
  std::vector<Kernel> Kernels = Side.kernels();
  std::set<std::string> Missing;
  for (const Finding &Next : Findings)
    if (Next.Run && Next.Run->Subject.Name.ends_with('>') &&
        !Next.Run->Subject.findIn(Kernels))
      Missing.insert(Next.Run->Subject.Name);
  if (Missing.empty())
    return;
  Job.Instances.insert(Job.Instances.end(), Missing.begin(), Missing.end());
  if (Compiled More = compileKernels(Kit, Job);
      More.kernels().size() > Kernels.size())
    Side = std::move(More);
}

} // namespace

PlannedFindings loadFindings(VerifyOptions &Given) {
  if (Given.Findings.empty() || Given.lintsForFindings())
    return {};
  PlannedFindings Loaded{Given.Findings,
                         loadText(Given.Findings, MaxReportBytes)};
  std::vector<std::string> Sources =
      readLintReport(Loaded.Text, Loaded.Name).sources();
  if (Given.Paths.empty() && Sources.size() != 1)
    throw Refusal(Loaded.Name + (Sources.empty() ? ": no finding has a witness"
                                                 : ": the witnesses are in " +
                                                       joinAsProse(Sources) +
                                                       "; name one of them"));
  if (Given.Paths.empty())
    Given.Paths = Sources;
  requireRegularFile(Given.Paths[0]);

  auto IsGiven = [&](const std::string &Source) {
    std::error_code Missing;
    return fs::equivalent(Source, Given.Paths[0], Missing) ||
           fs::equivalent(Source, Given.Against, Missing);
  };
  std::error_code Error;
  fs::path Compiled = fs::is_regular_file(Given.Against, Error)
                          ? Given.Against
                          : Given.Paths[0];
  if (auto Own = std::ranges::find_if(Sources, IsGiven); Sources.size() > 1) {
    if (Own == Sources.end() && !Given.onlyBuilds())
      throw Refusal(Loaded.Name + ": the witnesses are in " +
                    joinAsProse(Sources) + ", and none in '" + Given.Paths[0] +
                    "'");
    Loaded.Text =
        narrowLintReport(Loaded.Text, Own == Sources.end() ? "" : *Own);
  }
  Loaded.CompiledAs = Compiled.filename();
  return Loaded;
}

Plan preparePlan(const VerifyOptions &Given, PlannedFindings Findings) {
  std::optional<Toolkit> Kit = findToolkit(Given.CudaPath);
  if (Given.Paths[0].ends_with(".ptx"))
    return preparePtx(Given, Kit);
  std::string Text;
  for (const std::string &Path : Given.Paths)
    Text += loadText(Path, MaxSourceBytes);
  if (!Kit)
    throw Refusal(explainMissingToolkit(Given.CudaPath));

  CompileJob Job{.Sources = {Given.Paths.begin(), Given.Paths.end()},
                 .Options = readFlags(Given, *Kit),
                 .Instances = Given.Instances};
  Job.Parallel =
      parseInRange("--jobs", Given.Jobs, 1, 1024,
                   std::clamp(std::thread::hardware_concurrency(), 1U, 1024U));
  Plan Work{Given.Name.empty() ? Given.Paths[0] : Given.Name,
            chooseCompiler(Given, *Kit, Job)};
  if (Given.Program)
    Work.Program = {
        Given.ProgramArguments,
        parseInRange("--expect-exit", Given.ExpectedExit, 0, 255, 0),
        Given.ExpectedOutputs};

  TemporaryFolder Scratch;
  std::optional<CompileJob> Earlier;
  if (!Given.Against.empty())
    Earlier = earlierVersion(Job, Given.Against, Scratch);
  Work.Findings = std::move(Findings);
  if (Given.lintsForFindings() && Given.onlyBuilds())
    lintLaunches(Given, Job, Work);
  else if (Given.lintsForFindings())
    Work.Findings = lintFindings(Given, Earlier.value_or(Job), Scratch);
  std::vector<Finding> Claims = Work.lintReport().Findings;

  auto Compile = [&](CompileJob Version) {
    if (!Given.UseNvrtc)
      refuseShellText(Version);
    if (Given.Program)
      return compileProgram(*Kit, Version);
    // A fix may break the build for any target.
    if (!Given.onlyBuilds() && !Earlier)
      Version.Options.Targets = targetsFor(Claims, Version.Options.Targets);
    Compiled Side = compileKernels(*Kit, Version);
    addInstances(*Kit, Version, Claims, Side);
    return Side;
  };
  if (Earlier)
    Work.Before = Compile(*Earlier);
  Work.Current = Compile(Job);
  refuseMissingHeader(Work.Current, "");
  if (Work.Before)
    refuseMissingHeader(*Work.Before, "in the earlier version: ");
  noteMissingKernels(Work, Text);
  return Work;
}

} // namespace cudalint::runtime
