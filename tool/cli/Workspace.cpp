#include "tool/cli/Workspace.h"

#include "support/Process.h"
#include "support/Text.h"
#include "tool/project/Changes.h"
#include "tool/project/Discovery.h"
#include "tool/project/NvccCommand.h"
#include "tool/project/Selection.h"

using namespace llvm;

namespace cudalint {

static std::optional<Version> readRelease(const std::string &Option,
                                          const std::string &Text) {
  std::optional<Version> Release = Version::parse(Text);
  if (!Release && !Text.empty())
    throw Refusal(Option + " needs a CUDA release, such as 11.8, not '" + Text +
                  "'");
  return Release;
}

/// Mistakes on the command line are reported before any work is done.
static ProjectOptions readSettings(const Options &Given, ProjectOptions Into) {
  Into.DatabasePath = Given.Database;
  Into.Storage = storageOf(Given);
  Into.KeepsOrigins = Given.ShowFlags;
  Into.Given.Flags = Given.NvccFlags;
  Into.Given.Checks = {Given.Checks};
  if (require(selectChecks(Given.Checks, allCheckNames(), Into.DefaultChecks))
          .empty())
    throw Refusal("'" + Given.Checks + "' leaves no check to run");
  Into.Given.MinCuda = readRelease("--min-cuda", Given.MinCuda);
  Into.Given.MaxCuda = readRelease("--max-cuda", Given.MaxCuda);
  require(Into.Given.checkReleases());
  if (!Given.Archs.empty())
    Into.Given.Archs = require(parseArchList(Given.Archs, Into.Kit));
  if (CompileFlags Ignored; Given.NvccFlags)
    require(addNvccFlags({{*Given.NvccFlags}}, /*WithVariables=*/false, Ignored,
                         Into.Kit));
  return Into;
}

/// \p Files, and the sources in their projects that include one of them.
static std::vector<std::string>
withIncluders(Project &Sources, const std::vector<std::string> &Files) {
  std::set<std::string> All(Files.begin(), Files.end()), Headers;
  for (const std::string &File : Files)
    if (kindOf(File) == FileKind::Header)
      Headers.insert(File);
  for (const std::string &File : Sources.sourcesAround(Headers))
    if (std::optional<Unit> Source = expectedToOptional(Sources.unitFor(File));
        Source && Source->NeedsParse &&
        (Source->HasUnknownIncludes ||
         set_intersects(Headers, Source->Includes)))
      All.insert(File);
  return {All.begin(), All.end()};
}

Workspace Workspace::open(const Options &Given) {
  Platform Machine =
      require(Platform::probe(Given.CudaPath, ownExecutable().string()));
  Project Sources(readSettings(Given, Machine.projectOptions()));
  if (!Given.StdinName.empty()) {
    auto Input = MemoryBuffer::getSTDIN();
    if (!Input)
      throw Refusal("cannot read the standard input: " +
                    Input.getError().message());
    std::string Path = bufferPath(Given.StdinName);
    Sources.files().Buffers[Path] =
        std::make_shared<Source>(Path, (*Input)->getBuffer().str());
  }
  std::vector<std::string> Files;
  if (!Given.Paths.empty())
    Files = require(Sources.discover(Given.Paths));
  if (!Given.ChangedSince.empty())
    Files = require(affectedSince(Given.ChangedSince, Sources, Files));
  if (Given.WithIncluders)
    Files = withIncluders(Sources, Files);
  return {std::move(Machine), std::move(Sources), std::move(Files)};
}

StoreSettings storageOf(const Options &Given) {
  return {.Folder = Given.CacheDir,
          .Persistent = !Given.NoCache && !Given.Exhaustive};
}

void warnOf(const BuildFiles &Builds) {
  for (const auto &[Path, Problem] : Builds.Problems)
    errs() << "cudalint: warning: no flags were taken from "
           << toPrintable(displayPath(Path) + ": " + Problem) << '\n';
  if (!Builds.Unbuildable.empty())
    errs() << "cudalint: warning: the build names "
           << describeArchs(Builds.Unbuildable)
           << ", which this toolkit cannot build; to check with the right "
              "headers and ptxas, give one that can with --cuda-path\n";
}

void writeOutput(const Options &Given,
                 function_ref<void(raw_ostream &)> Write) {
  if (Given.Output.empty() || Given.Output == "-" ||
      Given.Output == "/dev/stdout") {
    outs().enable_colors(Given.Colour == "always" ||
                         (Given.Colour == "auto" && outs().has_colors() &&
                          environment("NO_COLOR").empty()));
    Write(outs());
    outs().flush();
    return;
  }
  std::string Text;
  raw_string_ostream Out(Text);
  Write(Out);
  saveAtomically(displayPath(Given.Output), Text);
}

} // namespace cudalint
