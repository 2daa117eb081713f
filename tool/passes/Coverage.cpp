#include "tool/passes/Coverage.h"

#include "checks/analysis/DeviceCode.h"

#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace cudalint {
namespace {

/// The library code that the user's code depends on.
class Footprint {
public:
  Footprint(Pass &P, const ArchLog &Log) : P(P) {
    for (const IdentifierInfo *Name : Log.UserNames)
      Names.insert(Name->getName());
    llvm::DenseSet<SourceLocation> Seen;
    for (const DeviceFunction &Function :
         P.analysis<DeviceCode>().functions()) {
      const FunctionDecl &Definition = *Function.Definition;
      if (P.isUserCode(Definition.getLocation()))
        continue;
      const FunctionDecl *Pattern =
          Definition.getTemplateInstantiationPattern();
      SourceRange Range = (Pattern ? *Pattern : Definition).getSourceRange();
      if (Range.isValid() && Seen.insert(Range.getBegin()).second)
        addText(P.sources().getExpansionRange(Range).getAsRange());
      for (const Use &Used : Function.Uses)
        if (Used.Target && Used.Target->getIdentifier())
          Names.insert(Used.Target->getName());
    }
  }

  /// Why the user's code can notice \p Region, or "" if it cannot.
  std::string noticedThrough(const ArchRegion &Region) const {
    if (Region.Opaque)
      return "an #include";
    if (auto File = Functions.find(Region.File); File != Functions.end())
      for (auto [Begin, End] : File->second)
        if (Begin <= Region.End && Region.Begin <= End)
          return "a function that is called";
    for (const std::string &Name : Region.Names)
      if (Names.contains(Name))
        return "'" + Name + "'";
    return "";
  }

private:
  void addText(SourceRange Range) {
    const SourceManager &Sources = P.sources();
    auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
    unsigned End = Sources.getFileOffset(Range.getEnd());
    Functions[pathOf(Sources, File)].emplace_back(Begin, End);
  }

  const Pass &P;
  llvm::StringSet<> Names;
  llvm::StringMap<std::vector<std::pair<unsigned, unsigned>>> Functions;
};

} // namespace

std::vector<Difference> findDifferences(Pass &P, const ArchLog &Log,
                                        TargetMask Candidates) {
  std::vector<Difference> Found;
  auto Add = [&](const ArchRegion &Region, TargetMask Targets,
                 const std::string &Through) {
    Found.push_back({Targets, Region.File + ", byte " +
                                  std::to_string(Region.Begin) + ": " +
                                  Through});
    Candidates &= ~Targets;
  };
  for (const ArchRegion &Region : Log.Regions)
    if (Region.InUserCode && (Region.Differs & Candidates))
      Add(Region, Region.Differs & Candidates, "the project's own code");

  // Host checks look at the user's code alone.
  Candidates &= ~HostBit;
  if (!Candidates)
    return Found;
  Footprint Used(P, Log);
  for (const ArchRegion &Region : Log.Regions)
    if (Region.Differs & Candidates)
      if (std::string Through = Used.noticedThrough(Region); !Through.empty())
        Add(Region, Region.Differs & Candidates, Through);
  return Found;
}

} // namespace cudalint
