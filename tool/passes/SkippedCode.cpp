#include "tool/passes/SkippedCode.h"

#include "analysis/device/DeviceCode.h"
#include "tool/project/Discovery.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint {
namespace {

/// What became of the CUDA code in one reading of a file.
struct Reading {
  bool CompilesSome = false;
  /// The directives that skip some, by their offsets, with the names that they
  /// test. An `#if 0` is a comment, and is left out.
  std::map<unsigned, const std::set<std::string> *> Switches;
};

/// Whether \p Name is that of a file with device code, such as `kernels.inc`,
/// which only its includers check.
bool namesDeviceFragment(StringRef Name, const Unit &File,
                         const LintContext &Run) {
  return kindOf(Name) == FileKind::Other &&
         llvm::any_of(File.Includes, [&](const std::string &Path) {
           return llvm::sys::path::filename(Path) ==
                      llvm::sys::path::filename(Name) &&
                  scanSource(llvm::expectedToOptional(Run.Files.textOf(Path))
                                 .value_or(""))
                      .hasDeviceCode(File.Macros);
         });
}

Reading read(const SourceScan &Scan, const Unit &File, const LintContext &Run,
             const std::map<unsigned, unsigned> &Skipped) {
  Reading Found;
  auto NoteCuda = [&](unsigned Offset) {
    auto Range = std::make_reverse_iterator(Skipped.upper_bound(Offset));
    if (Range == Skipped.rend() || Range->second <= Offset)
      Found.CompilesSome = true;
    else if (auto Branch = Scan.Branches.find(Range->first);
             Branch != Scan.Branches.end() &&
             !Scan.Conditionals[Branch->second].empty())
      Found.Switches[Range->first] = &Scan.Conditionals[Branch->second];
  };
  for (const SourceScan::Stretch &Part : Scan.Code)
    if ((Part.syntax(File.Macros).hasDeviceCode() && !Part.OnlyDeclares) ||
        llvm::set_intersects(Part.WordsOf, File.Checks))
      NoteCuda(Part.Offset);
  for (const SourceScan::Include &Include : Scan.Includes)
    if (namesDeviceFragment(Include.Name, File, Run))
      NoteCuda(Include.Offset);
  return Found;
}

/// Whether a branch with none of CUDA's words may still make a fault: it
/// defines a macro, or is a part of a function that is checked.
bool takesPart(Pass &P, const SourceScan &Scan, const Unit &File,
               SourceLocation Start, StringRef Text) {
  return Text.contains("define ") || Scan.concerns(File.Checks) ||
         (P.isCuda() &&
          llvm::any_of(P.analysis<DeviceCode>().functions(),
                       [&](const DeviceFunction &Function) {
                         return P.sources()
                             .getExpansionRange(
                                 Function.Definition->getSourceRange())
                             .getAsRange()
                             .fullyContains(Start);
                       }));
}

/// Whether another target may compile the text at \p Offset.
bool isGuarded(const ArchLog &Log, StringRef Path, unsigned Offset) {
  return llvm::any_of(Log.Regions, [&](const ArchRegion &Region) {
    return Region.InUserCode && Region.Differs && Region.File == Path &&
           Region.Begin <= Offset && Offset <= Region.End;
  });
}

void noteGuesses(Pass &P, FileID Id,
                 const std::map<unsigned, unsigned> &Skipped,
                 const SourceScan &Scan, const Reading &Found, const Unit &File,
                 SkippedCode &Result) {
  const SourceManager &Sources = P.sources();
  auto &Lines = Result.Lines[pathOf(Sources, Id)];
  for (auto [Begin, End] : Skipped) {
    Lines.emplace(Sources.getLineNumber(Id, Begin),
                  Sources.getLineNumber(Id, End));
    auto Branch = Scan.Branches.find(Begin);
    if (Branch == Scan.Branches.end())
      continue;
    auto Guessed = llvm::set_intersection(Scan.Conditionals[Branch->second],
                                          File.GuessedSwitches);
    if (!Guessed.empty() &&
        (Found.Switches.contains(Begin) ||
         takesPart(P, Scan, File, Sources.getComposedLoc(Id, Begin),
                   Sources.getBufferData(Id).slice(Begin, End))))
      Result.HidingSwitches.merge(Guessed);
  }
}

} // namespace

SkippedCode findSkippedCode(Pass &P, const Parse &Parsed, const Unit &File,
                            const LintContext &Run,
                            std::map<std::string, SourceScan> &Scans) {
  const SourceManager &Sources = P.sources();
  SkippedCode Result;
  std::set<std::string> Compiled;
  for (const auto &[Id, Skipped] : Parsed.Included.Skipped) {
    std::string Path = pathOf(Sources, Id);
    if (Skipped.empty()) {
      Compiled.insert(Path);
      continue;
    }
    auto [Scan, IsNew] = Scans.try_emplace(Path);
    if (IsNew)
      Scan->second = scanSource(Sources.getBufferData(Id));
    Reading Found = read(Scan->second, File, Run, Skipped);
    if (!File.GuessedSwitches.empty())
      noteGuesses(P, Id, Skipped, Scan->second, Found, File, Result);
    if (Found.CompilesSome || Found.Switches.empty() ||
        llvm::any_of(llvm::make_first_range(Found.Switches),
                     [&](unsigned Offset) {
                       return isGuarded(Parsed.Log, Path,
                                        (Offset + Skipped.at(Offset)) / 2);
                     })) {
      Compiled.insert(Path);
      continue;
    }
    auto [Offset, Tested] = *Found.Switches.begin();
    Result.SwitchedOff[Path] = {
        "all of its CUDA code is switched off by the test of '" +
            llvm::join(*Tested, "', '") + "' at " +
            Run.describe(P.locate(Sources.getComposedLoc(Id, Offset))) +
            "; set macros with -- -D, or as 'defines' in .cudalint.yaml",
        ReasonKind::SwitchedOff};
  }
  std::erase_if(Result.SwitchedOff, [&](const auto &Entry) {
    return Compiled.contains(Entry.first);
  });
  // The test may be of a macro that a switch has set.
  if (!Result.SwitchedOff.empty() && Result.HidingSwitches.empty())
    Result.HidingSwitches = File.GuessedSwitches;
  return Result;
}

} // namespace cudalint
