#include "tool/passes/SkippedCode.h"

#include "llvm/ADT/StringExtras.h"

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

Reading read(const SourceScan &Scan, const Unit &File,
             const std::map<unsigned, unsigned> &Skipped) {
  Reading Found;
  for (const SourceScan::Stretch &Part : Scan.Code) {
    if (!Part.syntax(File.Macros).hasDeviceCode() &&
        !llvm::set_intersects(Part.WordsOf, File.Checks))
      continue;
    auto Range = Skipped.upper_bound(Part.Offset);
    if (Range == Skipped.begin() || (--Range)->second <= Part.Offset)
      Found.CompilesSome = true;
    else if (auto Branch = Scan.Branches.find(Range->first);
             Branch != Scan.Branches.end() &&
             !Scan.Conditionals[Branch->second].empty())
      Found.Switches[Range->first] = &Scan.Conditionals[Branch->second];
  }
  return Found;
}

/// Whether another target may compile the text at \p Offset.
bool isGuarded(const ArchLog &Log, StringRef Path, unsigned Offset) {
  return llvm::any_of(Log.Regions, [&](const ArchRegion &Region) {
    return Region.InUserCode && Region.Differs && Region.File == Path &&
           Region.Begin <= Offset && Offset <= Region.End;
  });
}

} // namespace

SkippedCode findSkippedCode(const Pass &P, const Parse &Parsed,
                            const Unit &File, const LintContext &Run,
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
    Reading Found = read(Scan->second, File, Skipped);
    for (const std::set<std::string> *Tested :
         llvm::make_second_range(Found.Switches))
      llvm::set_union(Result.HidingSwitches,
                      llvm::set_intersection(*Tested, File.GuessedSwitches));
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
