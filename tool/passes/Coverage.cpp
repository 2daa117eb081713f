#include "tool/passes/Coverage.h"

#include "analysis/device/DeviceCode.h"
#include "tool/passes/Dependencies.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace cudalint {
namespace {

/// The library code that the user's code depends on.
class Footprint {
public:
  Footprint(Pass &P, const ArchLog &Log, const TargetSpace &Space)
      : P(P), Space(Space), Needed(P.analysis<Dependencies>()) {
    for (const IdentifierInfo *Name : Log.UserNames)
      Names.insert(Name->getName());
    const auto &Device = P.analysis<DeviceCode>();
    for (const DeviceFunction &Function : Device.functions()) {
      addFunction(*Function.Definition, /*WithBody=*/true);
      addUses(Function.Uses);
    }
    // Code that nothing calls must still find its declarations.
    for (const FunctionDecl *Function : P.userFunctions())
      if (isDeclaredForDevice(executionSpace(*Function)) &&
          !Device.find(*Function))
        addUses(usesOf(*Function));
    HasErrors = llvm::any_of(
        P.file().Errors, [&](SourceLocation Loc) { return P.isUserCode(Loc); });
  }

  /// The targets for which the user's code can notice \p Region.
  Difference notice(const ArchRegion &Region) const {
    TargetMask Differs = Region.Differs & ~HostBit;
    auto Uses = Needed.Numbers.find({Region.File, Region.Begin});
    if (Region.Number && Uses != Needed.Numbers.end())
      Differs &= Space.where([&](PassTarget Other) {
        return Other && Uses->second.tellsApart(Other->macroValue());
      });
    std::string Through = Differs ? noticedThrough(Region) : "";
    Difference Found{Through.empty() ? 0 : Differs, Through};
    // The host runs no library's device code, but may share its values.
    if ((Region.Differs & HostBit) &&
        Needed.OfUser.overlaps(Region.File, Region.Begin, Region.End))
      Found = {Found.Targets | HostBit, "a value or a type that is used"};
    return Found;
  }

private:
  /// Why the user's code can notice \p Region on a GPU, or "" if it cannot.
  std::string noticedThrough(const ArchRegion &Region) const {
    if (Region.Opaque)
      return "a directive";
    if (Functions.overlaps(Region.File, Region.Begin, Region.End))
      return "a function that is called";
    if (changesDependency(Region))
      return "a value or a type that is used";
    for (const std::string &Name : Region.Others)
      if (Names.contains(Name))
        return "'" + Name + "'";
    for (const std::string &Name : Region.Functions)
      if (Names.contains(Name) && (HasErrors || isDeclaredOnlyIn(Name, Region)))
        return "'" + Name + "'";
    return "";
  }

  bool changesDependency(const ArchRegion &Region) const {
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
  bool isDeclaredOnlyIn(StringRef Name, const ArchRegion &Region) const {
    auto Overloads =
        P.ast().getTranslationUnitDecl()->lookup(&P.ast().Idents.get(Name));
    return !Overloads.empty() &&
           llvm::all_of(Overloads, [&](const NamedDecl *Overload) {
             return P.locate(Overload->getCanonicalDecl()->getLocation())
                        .Path == Region.File;
           });
  }

  void addUses(ArrayRef<Use> Uses) {
    for (const Use &Used : Uses) {
      if (Used.Target && Used.Target->getIdentifier())
        Names.insert(Used.Target->getName());
      if (Used.function())
        addFunction(*Used.function(), /*WithBody=*/Used.AtCompileTime);
    }
  }

  void addFunction(const FunctionDecl &Function, bool WithBody) {
    const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
    for (const FunctionDecl *Written :
         (Pattern ? *Pattern : Function).redecls()) {
      SourceRange Range =
          WithBody ? Written->getSourceRange() : Written->getLocation();
      if (Seen.insert(Range).second && !P.isUserCode(Range.getBegin()))
        Functions.add(P.sources(), Range);
    }
  }

  const Pass &P;
  const TargetSpace &Space;
  const Dependencies &Needed;
  bool HasErrors = false;
  llvm::StringSet<> Names;
  llvm::DenseSet<SourceRange> Seen;
  TextRanges Functions;
};

/// In a template, a call may be unresolved though it has only one candidate.
const FunctionDecl *calleeOf(const CallExpr &Call) {
  const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(Call.getCallee());
  if (!Lookup)
    return isa<CXXOperatorCallExpr>(Call) ? nullptr : Call.getDirectCallee();
  return Lookup->getNumDecls() == 1
             ? dyn_cast<FunctionDecl>(*Lookup->decls_begin())
             : nullptr;
}

bool isOnlyPrinted(const ParmVarDecl &Parameter, const Stmt &Code) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Code))
    return Name->getDecl() != &Parameter;
  const auto *Call = dyn_cast<CallExpr>(&Code);
  if (const FunctionDecl *Callee = Call ? calleeOf(*Call) : nullptr;
      Callee && Callee->isVariadic())
    return llvm::all_of(llvm::enumerate(Call->arguments()), [&](auto Argument) {
      return (Argument.index() >= Callee->getNumParams() &&
              isa<DeclRefExpr>(Argument.value()->IgnoreParenImpCasts())) ||
             isOnlyPrinted(Parameter, *Argument.value());
    });
  return llvm::all_of(Code.children(), [&](const Stmt *Child) {
    return !Child || isOnlyPrinted(Parameter, *Child);
  });
}

bool printsArgument(const FunctionDecl &Callee, unsigned Index) {
  if (Index >= Callee.getNumParams())
    return Callee.isVariadic();
  const FunctionDecl *Definition = nullptr;
  const Stmt *Body = Callee.getBody(Definition);
  return Body && isOnlyPrinted(*Definition->getParamDecl(Index), *Body);
}

/// Code often prints __CUDA_ARCH__ in a message. Its value differs on every
/// target, but no finding can depend on it, so it is no reason for more passes.
class PrintedValues : public DynamicRecursiveASTVisitor {
public:
  explicit PrintedValues(Pass &P) : Sources(P.sources()) {
    for (Decl *TopLevel : P.file().UserDecls)
      TraverseDecl(TopLevel);
  }

  /// Whether the number that the macro at \p Name expands to only ever goes to
  /// the variable arguments of a function such as printf.
  bool contains(SourceLocation Name) const {
    return Printed.contains(Name) && !Used.contains(Name);
  }

private:
  bool VisitCallExpr(CallExpr *Call) override {
    for (auto [Index, Argument] : llvm::enumerate(Call->arguments()))
      if (const auto *Number =
              dyn_cast<IntegerLiteral>(Argument->IgnoreParenImpCasts());
          Number && Number->getLocation().isMacroID())
        if (const FunctionDecl *Callee = calleeOf(*Call);
            Callee && printsArgument(*Callee, Index))
          Arguments.insert(Number);
    return true;
  }

  bool VisitIntegerLiteral(IntegerLiteral *Number) override {
    SourceLocation Loc = Number->getLocation();
    while (Sources.isMacroArgExpansion(Loc))
      Loc = Sources.getImmediateSpellingLoc(Loc);
    if (Loc.isMacroID())
      (Arguments.contains(Number) ? Printed : Used)
          .insert(Sources.getImmediateExpansionRange(Loc).getBegin());
    return true;
  }

  llvm::DenseSet<SourceLocation> Printed, Used;
  const SourceManager &Sources;
  llvm::DenseSet<const IntegerLiteral *> Arguments;
};

} // namespace

std::vector<Difference> findDifferences(Pass &P, const ArchLog &Log,
                                        const TargetSpace &Space,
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
    if (TargetMask Apart = Region.Differs & Candidates;
        Apart && Region.InUserCode) {
      // The host has no such number at all.
      if (Region.Number && (Apart & ~HostBit) &&
          P.analysis<PrintedValues>().contains(
              SourceLocation::getFromRawEncoding(Region.Number)))
        Apart &= HostBit;
      if (Apart)
        Add(Region, Apart, "the project's own code");
    }

  if (!Candidates)
    return Found;
  Footprint Used(P, Log, Space);
  for (const ArchRegion &Region : Log.Regions)
    if (!Region.InUserCode && (Region.Differs & Candidates))
      if (auto [Apart, Through] = Used.notice(Region); Apart & Candidates)
        Add(Region, Apart & Candidates, Through);
  return Found;
}

TargetMask differInLibraries(Pass &P, const ArchLog &Log,
                             const TargetSpace &Space) {
  Footprint Used(P, Log, Space);
  TargetMask Differ = 0;
  for (const ArchRegion &Region : Log.Regions)
    if (!Region.InUserCode && (Region.Differs & ~Differ))
      Differ |= Used.notice(Region).Targets;
  return Differ;
}

} // namespace cudalint
