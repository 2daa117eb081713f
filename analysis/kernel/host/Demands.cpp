#include "analysis/kernel/host/Demands.h"

#include "analysis/Syntax.h"
#include "analysis/host/Capability.h"
#include "analysis/kernel/host/HostCode.h"
#include "toolkit/SharedMemory.h"

using namespace clang;

namespace cudalint::kernel {

/// Whether a variable outside functions is initialised with an opt-in.
static bool optsInAtStart(const Decl *Declared) {
  if (const auto *Variable = dyn_cast<VarDecl>(Declared))
    return anyNode(Variable->getInit(), [](const Stmt *Node) {
      return calledName(dyn_cast<Expr>(Node)) == "cudaFuncSetAttribute";
    });
  return isa<NamespaceDecl, LinkageSpecDecl>(Declared) &&
         llvm::any_of(cast<DeclContext>(Declared)->decls(), optsInAtStart);
}

static void findOptIn(const HostCode &Host, const HostTrace &Run,
                      const Operation &Made, Demand &Asked) {
  const Pass &P = Host.Code->P;
  const FunctionDecl *Kernel = Made.Launched->Kernel;
  const Region *Function = Made.Function;
  if (!Function || Function->MayBeRegistered ||
      !(Kernel ? Kernel->hasBody() : Function->What == Region::Handle) ||
      Run.HasGaps) {
    Asked.OptedIn = INT64_MAX;
    return;
  }
  Host.forEach(Operation::OptsIn, [&](auto &Other, const Operation &OptIn) {
    auto Miss = [&](const Twine &Why) {
      Asked.NearMiss = P.note(OptIn.At.Node->getBeginLoc(), Why);
    };
    const Region *Target = OptIn.Function;
    if (Target && Target != Function && Target->What != Region::Unknown) {
      if (Kernel && Target->Name == Function->Name && !Asked.NearMiss)
        Miss("this opt-in is for another instance");
    } else if (&Other == &Run && &OptIn > &Made && Run.IsOutermost) {
      Miss("this opt-in comes after the launch");
    } else {
      const Term *Bytes = OptIn.Bytes.Value;
      int64_t Allowed =
          Target == Function && Bytes->IsConstant && !Other.Root->isTemplated()
              ? Bytes->Value
              : INT64_MAX;
      Asked.OptedIn = std::max(Asked.OptedIn.value_or(0), Allowed);
      Miss("the limit is set here");
    }
  });
}

/// Whether the launch depends on what the GPU has, or another takes its place
/// where an opt-in fails.
static bool isChosenForGpu(const HostTrace &Run, const Operation &Made,
                           TermPool &Terms) {
  auto IsAbout = [](const Term *Test) {
    bool HasLimit = anyPart(Test, [](const Term *Part) {
      return Part->IsConstant && Part->Value >= CommonSharedBytes &&
             Part->Value < 1 << 18;
    });
    return Test->dependsOn(OnGpu) ||
           (HasLimit && Test->dependsOn(OnUnseen | OnData));
  };
  if (llvm::any_of(conjunctsOf(Made.Condition), IsAbout))
    return true;
  return llvm::any_of(Run.Operations, [&](const Operation &OptIn) {
    if (!OptIn.Status)
      return false;
    const Term *Failed = Terms.convert(OptIn.Status, Bool);
    auto Needs = [&](const Operation &Each, int64_t Status) {
      return Each.Launched &&
             llvm::any_of(conjunctsOf(Each.Condition), [&](const Term *Test) {
               Sample Values;
               Values.choose(OptIn.Status, Status);
               return variablesOf(Test) == variablesOf(Failed) &&
                      Values.evaluate(Test) == 1;
             });
    };
    return Needs(Made, 0) &&
           llvm::any_of(Run.Operations, [&](const Operation &Other) {
             return Needs(Other, 1);
           });
  });
}

Demands::Demands(Pass &P) {
  if (!P.Summary.ForHost)
    return;
  const HostCode &Host = P.analysis<HostCode>();
  bool OptsInAtStart = llvm::any_of(P.file().UserDecls, optsInAtStart);
  Host.forEach(Operation::Launches, [&](auto &Run, const Operation &Made) {
    if (Run.Root->isTemplated())
      return;
    const Launch &Given = *Made.Launched;
    Demand Asked{Host.siteOf(Made)};
    if (Given.Kernel) {
      Asked.Kernel = kernelId(*Given.Kernel);
      Asked.Threads = Host.largest(Made, Host.threadsOf(Made), 1).value_or(0);
    }
    Asked.SharedBytes = Host.largest(Made, Given.SharedBytes, 0).value_or(0);
    if (Asked.SharedBytes && OptsInAtStart)
      Asked.OptedIn = INT64_MAX;
    else if (Asked.SharedBytes)
      findOptIn(Host, Run, Made, Asked);
    if (!isChosenForGpu(Run, Made, Host.Code->Terms))
      Asked.Untested = untestedWaysTo(P, Run.functionAt(Made.At),
                                      Made.At.Node->getBeginLoc());
    push_back(std::move(Asked));
  });
}

} // namespace cudalint::kernel
