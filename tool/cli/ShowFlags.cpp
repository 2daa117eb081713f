// --show-flags: each flag of a file, and where it came from.

#include "tool/cli/Workspace.h"
#include "tool/project/Discovery.h"
#include "tool/project/StatedFlags.h"

#include "llvm/Support/Format.h"

using namespace llvm;

namespace cudalint {

static void printFlags(const Unit &Build, const std::string &Title,
                       raw_ostream &Out) {
  constexpr size_t Column = 40;
  Out << toPrintable(Title) << ": "
      << (Build.Lang == Language::C     ? "C"
          : Build.Lang == Language::Cxx ? "C++"
          : Build.Compiler.IsNvrtc      ? "CUDA for NVRTC"
                                        : "CUDA for nvcc")
      << (Build.Flags.Known ? "\n" : "; its build may have other flags\n");
  auto Origins = Build.Origins.value_or(FlagOrigins());
  auto Print = [&](const std::string &Flag, const std::string &Origin) {
    Out << "  " << left_justify(toPrintable(Flag), Column) << ' '
        << toPrintable(Origin) << '\n';
  };
  std::vector<std::string> Used = spellFlags(Build.Flags);
  for (const Arch &Target : Build.Archs)
    Used.push_back("--arch=" + Target.id());
  for (const std::string &Flag : Used)
    if (auto Origin = Origins.extract(Flag))
      Print(Flag, Origin.mapped());
  for (const auto &[Flag, Origin] : Origins)
    if (StringRef(Origin).ends_with(")"))
      Print(Flag, Origin + ", so it is left out");
}

ExitStatus showFlags(const Options &Given) {
  Workspace Work = Workspace::open(Given);
  Linter Lint(Work.Machine, Work.Sources, {.Storage = storageOf(Given)});
  writeOutput(Given, [&](raw_ostream &Out) {
    for (const std::string &File : Work.Files) {
      Unit First = require(Work.Sources.unitFor(File));
      if (kindOf(File) != FileKind::Python)
        for (const Unit &Build :
             concat<const Unit>(ArrayRef(First), First.OtherBuilds))
          printFlags(Build, displayPath(File), Out);
      for (const EmbeddedUnit &Inner : Lint.unitsIn(First))
        printFlags(Inner.Build, describePlace(Inner.Place), Out);
    }
  });
  warnOf(Work.Sources.buildFiles());
  return Clean;
}

} // namespace cudalint
