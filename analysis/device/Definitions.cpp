#include "analysis/device/Definitions.h"

#include "analysis/Syntax.h"
#include "analysis/device/EmittedCode.h"
#include "analysis/device/Kernels.h"

using namespace clang;

namespace cudalint {

static std::string identify(const FunctionDecl &Function) {
  KernelId Id = kernelId(Function);
  return Id.Name + Id.Arguments + signatureOf(Function);
}

/// Whether nothing but the user's own definition could supply \p Function.
static bool lacksDefinition(const Pass &P, const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  // The compiler, its libraries and the driver supply names of this kind.
  return !Function.isDefined() && !Function.isImplicit() &&
         !Function.isPureVirtual() && !(Pattern && Pattern->isDefined()) &&
         !Function.getBuiltinID() &&
         !(Function.isExternC() && (nameOf(&Function).starts_with("__") ||
                                    nameOf(&Function) == "vprintf")) &&
         llvm::all_of(Function.redecls(), [&](const Decl *One) {
           return P.isUserCode(One->getLocation());
         });
}

Definitions::Definitions(Pass &P)
    : HasGuards(!P.file().Branches.empty() || !P.file().Tests.empty()),
      IsWholeProgram(P.settings().IsWholeProgram) {
  for (const FunctionDecl *Function : P.userFunctions())
    if (isDeclaredForDevice(executionSpace(*Function)) &&
        !Function->isFirstDecl())
      Defined.insert(identify(*Function));
  // A definition may have gone with the code that the parser lost.
  if (P.Summary.Archs.empty() || P.Summary.HeaderWasMissing ||
      !P.Summary.LostLines.empty() || P.file().IsHeader)
    return;
  const auto &Device = P.analysis<DeviceCode>();
  const auto &Emitted = P.analysis<EmittedCode>();
  std::set<const DeviceFunction *> Seen;
  for (const DeviceFunction &Function : Device.functions())
    for (const Use &Used : Emitted.usesOf(Function)) {
      const DeviceFunction *Callee = Emitted.calleeOf(Used);
      const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Used.Target);
      SourceLocation Loc = Device.userLine(Function, Used.Loc);
      if (!Callee || Loc.isInvalid() || (Method && Method->isVirtual()) ||
          !llvm::is_contained(
              {ExecutionSpace::Device, ExecutionSpace::HostDevice},
              Callee->Space) ||
          !lacksDefinition(P, *Callee->Definition) ||
          !Seen.insert(Callee).second)
        continue;
      Site At = P.site(Loc);
      At.Notes = Device.explain(At.Where, &Function);
      At.Notes.push_back(
          P.note(Used.Target->getLocation(), "it is declared here"));
      Undefined.push_back({identify(*Callee->Definition),
                           quotedName(*Callee->Definition), std::move(At)});
    }
}

ArchSet targetsDefining(const UndefinedCall &Call, const PassSummary &Own,
                        const Comparison &File) {
  ArchSet Found;
  if (!Own.facts<Definitions>().HasGuards)
    return Found;
  for (const auto *Passes :
       {&File.Passes, &File.OtherTargets(keepFacts<Definitions>)})
    for (const PassSummary &Other : *Passes)
      if (Other.facts<Definitions>().Defined.contains(Call.Function))
        Found = unite(Found, Other.Archs);
  return Found;
}

} // namespace cudalint
