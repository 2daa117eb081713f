#include "tool/passes/coverage/Footprint.h"

using namespace clang;

namespace cudalint {

constexpr TargetMask AllTargets = ~TargetMask();

Footprint::Footprint(Pass &P, const ArchLog &Log, const TargetSpace &Space,
                     bool IsStrict)
    : P(P), Space(Space), IsStrict(IsStrict),
      Needed(P.analysis<Dependencies>()), Ways(P, *Log.PP) {
  for (const ArchRegion &Region : Log.Regions)
    if (Region.Differs & ~HostBit)
      ByFile[Region.File].emplace_back(&Region, Region.Begin);
  for (auto &Regions : llvm::make_second_range(ByFile)) {
    std::ranges::sort(Regions, {}, [](auto &Each) { return Each.first->End; });
    for (size_t I = Regions.size() - 1; I > 0; --I)
      Regions[I - 1].second =
          std::min(Regions[I - 1].second, Regions[I].second);
  }
  for (auto [Name, Targets] : Log.UserNames)
    Names[Name->getName()] = IsStrict ? AllTargets : Targets;
  const auto &Device = P.analysis<DeviceCode>();
  auto Reach = findReach();
  for (const DeviceFunction &Function : Device.functions()) {
    addFunction(*Function.Definition, /*WithBody=*/true, Reach[&Function]);
    addUses(*Function.Definition, Function.Uses, Reach[&Function]);
  }
  // Code that nothing calls must still find its declarations.
  for (const FunctionDecl *Function : P.userFunctions())
    if (isDeclaredForDevice(executionSpace(*Function)) &&
        !Device.find(*Function))
      addUses(*Function, usesOf(*Function), AllTargets);
  HasErrors = llvm::any_of(
      P.file().Errors, [&](SourceLocation Loc) { return P.isUserCode(Loc); });
}

/// Those that overlap \p Range, and differ between GPUs.
ArrayRef<const ArchRegion *> Footprint::regionsIn(SourceRange Range) {
  auto [Entry, IsNew] = ByRange.try_emplace({Range.getBegin(), Range.getEnd()});
  if (!IsNew || Range.isInvalid())
    return Entry->second;
  const SourceManager &Sources = P.sources();
  Range = Sources.getExpansionRange(Range).getAsRange();
  auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  unsigned End = Sources.getFileOffset(Range.getEnd());
  const auto &Regions = ByFile[pathOf(Sources, File)];
  for (auto Next = llvm::partition_point(
           Regions, [&](auto &Each) { return Each.first->End < Begin; });
       Next != Regions.end() && Next->second <= End; ++Next)
    if (Next->first->Begin <= End)
      Entry->second.push_back(Next->first);
  return Entry->second;
}

/// The targets that may not compile \p Used. Each of them gets a pass for the
/// region that hides it, unless all that region's branches are alike.
TargetMask Footprint::lacking(const Use &Used,
                              ArrayRef<const ArchRegion *> Near) {
  if (IsStrict || Near.empty() || Used.Loc.isInvalid())
    return 0;
  unsigned Offset = P.sources().getDecomposedExpansionLoc(Used.Loc).second;
  TargetMask Lacking = 0;
  for (const ArchRegion *Region : Near)
    if (!Region->IsNumber && Region->Begin <= Offset && Offset <= Region->End)
      Lacking |= Region->Differs;
  return Lacking;
}

/// The targets on which each function is called as it is in this pass.
llvm::DenseMap<const DeviceFunction *, TargetMask> Footprint::findReach() {
  const auto &Device = P.analysis<DeviceCode>();
  llvm::DenseMap<const DeviceFunction *, TargetMask> Reach;
  std::vector<const DeviceFunction *> Pending;
  auto Extend = [&](const DeviceFunction &Function, TargetMask More) {
    if (More & ~Reach[&Function])
      Pending.push_back(&Function);
    Reach[&Function] |= More;
  };
  // A virtual function or a lambda may be reached with no use that names it.
  for (const DeviceFunction &Function : Device.functions())
    if (!Function.Caller || P.isUserCode(Function.Definition->getLocation()) ||
        llvm::none_of(Function.Caller->Uses, [&](const Use &Used) {
          return declaresSameEntity(Used.Target, Function.Definition);
        }))
      Extend(Function, AllTargets);
  while (!Pending.empty()) {
    const DeviceFunction &Caller = *Pending.back();
    Pending.pop_back();
    auto Near = regionsIn(Caller.Definition->getSourceRange());
    for (const Use &Used : Caller.Uses)
      if (const DeviceFunction *Callee =
              Used.function() ? Device.find(*Used.function()) : nullptr)
        Extend(*Callee, Reach[&Caller] & ~lacking(Used, Near));
  }
  return Reach;
}

void Footprint::addUses(const FunctionDecl &Holder, ArrayRef<Use> Uses,
                        TargetMask Reach) {
  auto Near = regionsIn(Holder.getSourceRange());
  for (const Use &Used : Uses) {
    TargetMask Lacking = lacking(Used, Near);
    if (Lacking && Used.Node && !P.isUserCode(Holder.getLocation()))
      Guarded.emplace_back(Used.Node, Lacking);
    if (Used.Target && Used.Target->getIdentifier())
      Names[Used.Target->getName()] |= Reach & ~Lacking;
    if (Used.function())
      addFunction(*Used.function(), /*WithBody=*/Used.AtCompileTime,
                  Reach & ~Lacking);
  }
}

void Footprint::addFunction(const FunctionDecl &Function, bool WithBody,
                            TargetMask Reach) {
  if (P.isUserCode(Function.getLocation()))
    return;
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  for (const FunctionDecl *Written :
       (Pattern ? *Pattern : Function).redecls()) {
    for (const ArchRegion *Region : regionsIn(Written->getLocation()))
      Holders[Region][nullptr] |= Reach;
    if (!WithBody)
      continue;
    auto Inside =
        Written->doesThisDeclarationHaveABody()
            ? regionsIn({Written->getLocation(), Written->getEndLoc()})
            : ArrayRef<const ArchRegion *>();
    for (const ArchRegion *Region : regionsIn(Written->getSourceRange()))
      Holders[Region][llvm::is_contained(Inside, Region) ? &Function
                                                         : nullptr] |= Reach;
  }
}

Difference Footprint::notice(const ArchRegion &Region, TargetMask Candidates) {
  TargetMask Left = Region.Differs & Candidates & ~HostBit;
  if (Region.IsNumber)
    Left &= Space.where([&](PassTarget Other) {
      return Other && Needed.Numbers.tellsApart(Region, *Other);
    });
  Difference Found{};
  auto Add = [&](TargetMask Targets, const Twine &Cause) {
    if (!Found.Targets && Targets)
      Found.Cause = Cause.str();
    Found.Targets |= Targets;
    Left &= ~Targets;
  };
  if (Region.Opaque)
    Add(Left, "a directive");
  if (auto Called = Holders.find(&Region); Called != Holders.end())
    for (auto [Function, Reach] : Called->second)
      if ((Left & Reach) &&
          (IsStrict || !Function || !Ways.isInterchangeable(*Function)))
        Add(Left & Reach, "a function that is called");
  if (Left && changesDependency(Region))
    Add(Left, "a value or a type that is used");
  for (const std::string &Name : Region.Others)
    Add(Left ? Left & Names.lookup(Name) : 0, "'" + Name + "'");
  for (const std::string &Name : Region.Functions)
    if (TargetMask Naming = Left ? Left & Names.lookup(Name) : 0;
        Naming && (HasErrors || isDeclaredOnlyIn(Name, Region)))
      Add(Naming, "'" + Name + "'");
  // The host runs no library's device code, but may share its values.
  if ((Region.Differs & Candidates & HostBit) &&
      Needed.OfUser.overlaps(Region.File, Region.Begin, Region.End))
    Add(HostBit, "a value or a type that is used");
  return Found;
}

bool Footprint::changesDependency(const ArchRegion &Region) const {
  auto [File, Begin, End] = std::tie(Region.File, Region.Begin, Region.End);
  if (Region.Elsewhere.empty())
    return Needed.Used.overlaps(File, Begin, End) ||
           Needed.Choosing.contains(File, Begin, End);
  return Needed.Used.overlaps(File, Begin, End) ||
         Needed.Choosing.overlaps(File, Begin, End) ||
         Needed.Classes.contains(File, Begin, End) ||
         llvm::any_of(Region.Elsewhere, [&](const std::string &Name) {
           return Needed.Overloaded.contains(Name);
         });
}

/// Overloads that no call chose can go without changing any call. But a name
/// that goes altogether breaks even a template that is never instantiated.
bool Footprint::isDeclaredOnlyIn(StringRef Name,
                                 const ArchRegion &Region) const {
  auto Overloads =
      P.ast().getTranslationUnitDecl()->lookup(&P.ast().Idents.get(Name));
  return !Overloads.empty() &&
         llvm::all_of(Overloads, [&](const NamedDecl *Overload) {
           return P.locate(Overload->getCanonicalDecl()->getLocation()).Path ==
                  Region.File;
         });
}

} // namespace cudalint
