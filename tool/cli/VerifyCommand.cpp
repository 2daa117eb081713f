// The verifier and the doctor are programs of their own, so that they can be
// built where there is a GPU and no LLVM. `cudalint verify` first finds the
// file's own flags, which takes the project model.

#include "runtime-check/cli/Options.h"
#include "runtime-check/findings/Findings.h"
#include "support/Files.h"
#include "support/Process.h"
#include "support/Text.h"
#include "tool/cli/Workspace.h"
#include "tool/passes/HostDialect.h"
#include "tool/project/Discovery.h"
#include "tool/project/NvccCommand.h"
#include "tool/report/Json.h"
#include "toolkit/NvccFlags.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cudalint {

[[noreturn]] static void becomeSibling(const std::string &Name,
                                       std::vector<std::string> Words) {
  Words.insert(Words.begin(), ownExecutable().parent_path() / Name);
  replaceProcess(Words);
  throw Refusal("cannot run '" + Words[0] + "': " + sys::StrError());
}

/// The user's own flags, \p Extra, go where they win: after the macros and
/// before the folders.
static std::vector<std::string> nvccFlagsOf(const Unit &File,
                                            const Platform &Machine,
                                            ArrayRef<std::string> Extra) {
  CompileFlags Flags = File.Flags;
  Flags.RelaxedConstexpr |= !Flags.Known;
  Flags.ExtendedLambda |= !Flags.Known;
  Flags.DefaultDevice =
      File.Compiler.IsNvrtc && (Flags.DefaultDevice || !Flags.Known);
  Flags.LinksLater &= !File.Compiler.IsNvrtc;
  std::vector<std::string> Words = Flags.CodeGeneration;
  append_range(Words, nvccSwitchesOf(Flags));
  // nvcc knows no GNU dialects, and no standards of C.
  if (size_t At = Flags.Standard.find("++"); At != std::string::npos)
    Words.push_back("-std=c" + Flags.Standard.substr(At));
  // A sanitizer's library would keep the driver from mapping memory.
  for (const std::string &Flag : usableHostFlags(Machine, Flags.HostFlags))
    if (!StringRef(Flag).contains("sanitize"))
      Words.push_back("-Xcompiler=" +
                      (Flag.starts_with("-fopenmp") ? "-fopenmp" : Flag));
  for (const std::string &Macro : Flags.Macros)
    Words.push_back(escapeMacro(Macro));
  for (const std::string &Header : Flags.ForcedIncludes)
    Words.push_back("--pre-include=\"" + Header + '"');
  append_range(Words, Extra);
  for (const IncludeDir &Dir : Flags.IncludeDirs)
    Words.push_back((Dir.Search == IncludeDir::Library || Dir.IsLast
                         ? "-isystem=\""
                         : "-I\"") +
                    Dir.Path + '"');
  return Words;
}

/// \p Path with the flags that its project gives it. Of the user's flags and
/// nvcc's variables it has only the targets: the verifier adds the rest.
static Unit unitFor(const std::string &Path, Workspace &Work, bool ForNvrtc) {
  std::map<const char *, std::string> Saved;
  for (const char *Name : {PrependVariable, AppendVariable})
    if (Saved[Name] = environment(Name); ForNvrtc)
      unsetenv(Name);
  filterNvccVariables(
      [](const NvccFlag &Flag) { return Flag.choosesTargets(); });
  Unit File = require(Work.Sources.unitFor(resolvePath(Path)));
  for (const auto &[Name, Value] : Saved)
    if (!Value.empty())
      setenv(Name, Value.c_str(), /*replace=*/1);
  return File;
}

constexpr std::array OwnOptions{"--compile-commands", "--string"};

/// The arguments of cudalint-verify. \p File, if there is one, gives the flags.
static std::vector<std::string> wordsFor(runtime::VerifyOptions Given,
                                         const Unit *File,
                                         const Platform *Machine) {
  if (File) {
    Given.NvccFlags = nvccFlagsOf(
        *File, *Machine, Given.NvccFlags.value_or(std::vector<std::string>()));
    ArchSet Targets = File->Archs.empty() ? File->Flags.Targets : File->Archs;
    // A build file may name some that it leaves to other toolkits.
    if (File->HasReadFlags && File->Archs.empty())
      Targets = common(Targets, Machine->Kit.archs());
    if (Given.Archs.empty() && !Targets.empty())
      Given.Used.emplace_back("--arch",
                              cudalint::join(archNames(Targets), ","));
    if (File->Compiler.IsNvrtc && !Given.UseNvrtc)
      Given.Used.emplace_back("--nvrtc", "");
  }
  std::vector<std::string> Words = Given.Paths;
  for (const auto &[Name, Value] : Given.Used)
    if (!is_contained(OwnOptions, Name))
      Words.push_back(Value.empty() ? Name : Name + "=" + Value);
  if (Given.NvccFlags) {
    Words.emplace_back("--");
    append_range(Words, *Given.NvccFlags);
  }
  return Words;
}

/// Its text, with the lines of the files that it came from.
static std::string withLineMarks(const Source &Text) {
  std::string Marked;
  Location Expected;
  for (StringRef Line : Text.lines()) {
    Location Own = Text.originOf(Line.data() - Text.Bytes.data()).locate();
    if ((Own.Line != ++Expected.Line || Own.Path != Expected.Path) &&
        !StringRef(Marked).ends_with("\\\n")) {
      Marked += "#line " + std::to_string(Own.Line) + " " +
                Json(toUtf8(Own.Path)).dump() + "\n";
      Expected = Own;
    }
    Marked += (Line + "\n").str();
  }
  return Marked;
}

/// Those of \p Outer that the options choose.
static std::vector<EmbeddedUnit>
chooseStrings(const runtime::VerifyOptions &Given, const Unit &Outer,
              Workspace &Work) {
  std::vector<EmbeddedUnit> Strings =
      Linter(Work.Machine, Work.Sources, {}).unitsIn(Outer);
  std::vector<std::string> Lines;
  std::erase_if(Strings, [&](const EmbeddedUnit &Inner) {
    Lines.push_back(std::to_string(Inner.Place.Line));
    return !Given.StringLine.empty() && Given.StringLine != Lines.back();
  });
  std::string Name = "'" + displayPath(Outer.Path) + "'";
  if (Lines.empty())
    throw Refusal("no source that " + Name + " compiles could be followed");
  if (Strings.empty() ||
      (Strings.size() > 1 &&
       (Given.Format == "json" || Given.Init || !Given.SpecFile.empty() ||
        !Given.PlanToWrite.empty())))
    throw Refusal("choose one source of " + Name +
                  " with --string=LINE; they start on lines " +
                  joinAsProse(Lines));
  if (!Given.Against.empty() && !sys::fs::is_regular_file(Given.Against))
    throw Refusal("for a source in a string, --against needs a .cu file");
  return Strings;
}

/// Runs several verifications in turn. A failure wins over the rest.
struct Verifications {
  void run(const char *Program, std::vector<std::string> Words) {
    Words.insert(Words.begin(), ownExecutable().parent_path() / Program);
    (outs() << (Ends.empty() ? "" : "\n")).flush();
    Ends.insert(sys::ExecuteAndWait(
        Words[0], std::vector<StringRef>(Words.begin(), Words.end())));
  }

  ExitStatus status() const {
    return Ends.contains(HasFindings) ? HasFindings
           : Ends == std::set{0}      ? Clean
                                      : CouldNotRun;
  }

  std::set<int> Ends;
};

/// Verifies each source that \p Outer compiles.
static ExitStatus verifyStrings(runtime::VerifyOptions Given, const Unit &Outer,
                                Workspace &Work) {
  Verifications Runs;
  std::vector<EmbeddedUnit> Strings = chooseStrings(Given, Outer, Work);
  for (EmbeddedUnit &Inner : Strings) {
    std::string Place = toPrintable(describePlace(Inner.Place));
    if (std::ranges::count(Inner.Reasons, ReasonKind::Template,
                           &Reason::Kind)) {
      errs() << Place
             << ": not run: the source has parts that only a run can tell\n";
      Runs.Ends.insert(CouldNotRun);
      continue;
    }
    auto NameOf = [](StringRef Path) {
      return "/" + sys::path::filename(Path).str();
    };
    std::map<std::string, std::string> Files;
    for (const FileSystem::Text &Buffer : Inner.Buffers)
      Files[NameOf(Buffer->Path)] = withLineMarks(*Buffer);
    std::string Folder = Work.Sources.store().unpack(Files);
    Given.Paths = {Folder + NameOf(Inner.Build.Path)};
    CompileFlags &Flags = Inner.Build.Flags;
    append_values(Flags.IncludeDirs, IncludeDir{Folder},
                  IncludeDir{sys::path::parent_path(Outer.Path).str()});
    std::vector<std::string> Words =
        wordsFor(Given, &Inner.Build, &Work.Machine);
    if (Given.Name.empty())
      Words.insert(Words.begin(), "--name=" + Place);
    if (Strings.size() == 1)
      becomeSibling("cudalint-verify", Words);
    Runs.run("cudalint-verify", Words);
  }
  return Runs.status();
}

/// Each source has flags of its own, and so a run of its own.
static ExitStatus verifyEach(ArrayRef<std::string> Sources,
                             ArrayRef<std::string> Arguments) {
  Verifications Runs;
  for (const std::string &Source : Sources) {
    std::vector<std::string> Words{"verify", Source};
    append_range(Words, Arguments);
    Runs.run("cudalint", Words);
  }
  return Runs.status();
}

ExitStatus verify(ArrayRef<std::string> Arguments) {
  auto Table = runtime::verifyOptionTable();
  Table.push_back(
      {OwnOptions[0], "PATH", &runtime::VerifyOptions::Database, "", "-p"});
  Table.push_back(
      {OwnOptions[1], "LINE", &runtime::VerifyOptions::StringLine, ""});
  runtime::VerifyOptions Given = runtime::readVerifyOptions(Table, Arguments);
  if (Given.Paths.empty() && !Given.Findings.empty() && !Given.Help) {
    std::vector<std::string> Sources =
        runtime::readLintReport(
            loadText(Given.Findings, runtime::MaxReportBytes), Given.Findings)
            .sources();
    if (Sources.size() == 1)
      Given.Paths = Sources;
    else if (!Sources.empty() && Given.Format != "json" &&
             Given.PlanToWrite.empty())
      return verifyEach(Sources, Arguments);
  }
  Options Lookup{.Database = Given.Database, .CudaPath = Given.CudaPath};
  copy_if(Given.Paths, std::back_inserter(Lookup.Paths), [](StringRef Path) {
    return kindOf(Path) != FileKind::Other && kindOf(Path) != FileKind::Ptx;
  });
  if (Lookup.Paths.empty())
    becomeSibling("cudalint-verify", wordsFor(Given, nullptr, nullptr));
  if (Given.NvccFlags)
    Lookup.NvccFlags.emplace();
  for (const NvccFlag &Flag :
       readNvccFlags(Given.NvccFlags.value_or(std::vector<std::string>())))
    if (Flag.choosesTargets())
      append_range(*Lookup.NvccFlags, Flag.Written);
  Workspace Work = Workspace::open(Lookup);
  // A program of several files is built with the flags of the first.
  Unit File = unitFor(Lookup.Paths[0], Work, Given.UseNvrtc);
  if (File.MayCompile && !Given.Program && Given.Paths.size() == 1 &&
      (kindOf(File.Path) == FileKind::Python || File.Lang != Language::Cuda ||
       !Given.StringLine.empty()))
    return verifyStrings(Given, File, Work);
  if (!Given.StringLine.empty())
    throw Refusal("--string needs one file that compiles source as it runs");
  // The linter finds the launches whose registers are then counted.
  if (Given.onlyBuilds() && Given.Findings.empty() && !Given.Program &&
      !Given.Init && Given.PlanToRun.empty()) {
    Given.Findings = Given.Paths[0];
    if (Given.lintsForFindings())
      Given.Used.emplace_back("--findings", Given.Findings);
  }
  becomeSibling("cudalint-verify", wordsFor(Given, &File, &Work.Machine));
}

void doctor(ArrayRef<std::string> Arguments) {
  becomeSibling("cudalint-doctor", Arguments);
}

} // namespace cudalint
