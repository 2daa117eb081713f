#include "analysis/device/Requirements.h"

#include "analysis/Syntax.h"
#include "analysis/device/EmittedCode.h"
#include "analysis/device/InlinePtx.h"
#include "analysis/device/KernelLimits.h"
#include "toolkit/SharedMemory.h"

#include "clang/AST/Attr.h"

using namespace clang;

namespace cudalint {
namespace {

/// The toolkit's headers turn a target down in two ways that still parse: they
/// call a function that exists nowhere, or they say so in a deprecation.
bool isWithdrawn(const FunctionDecl &Callee) {
  if (const auto *Deprecation = Callee.getAttr<DeprecatedAttr>())
    return Deprecation->getMessage().contains("is not valid on");
  return !Callee.isDefined() &&
         nameOf(&Callee).contains("supported_before_SM_");
}

/// Empty unless all are constant.
SmallVector<int64_t, 3> argumentsOf(const AnnotateAttr &Annotation,
                                    const ASTContext &AST) {
  SmallVector<int64_t, 3> Values;
  for (const Expr *Argument : Annotation.args()) {
    Expr::EvalResult Value;
    if (Argument->isValueDependent() || !Argument->EvaluateAsInt(Value, AST))
      return {};
    Values.push_back(Value.Val.getInt().getExtValue());
  }
  return Values;
}

/// Lines of PTX; an empty one stands for a function that is withdrawn.
using Needs = std::set<std::string>;

struct RequirementRecorder {
  Pass &P;
  Requirements &Found;
  const DeviceCode &Device = P.analysis<DeviceCode>();
  const EmittedCode &Emitted = P.analysis<EmittedCode>();
  std::map<const DeviceFunction *, Needs> OfLibrary;
  std::set<std::pair<SourceLocation, PtxProbe>> Recorded;

  void run() {
    for (const DeviceFunction &Function : Device.functions()) {
      if (!P.isUserCode(Function.Definition->getLocation()))
        continue;
      for (const Use &Used : Emitted.usesOf(Function))
        recordUse(Function, Used);
      if (Function.Space == ExecutionSpace::Kernel) {
        recordAttributes(Function);
        recordSharedMemory(Function);
      }
    }
  }

  void addNeeds(const Use &Used, Needs &Into) {
    if (P.Replaced.contains(Used.Node))
      return;
    if (Used.What == Use::Asm) {
      std::string Ptx = standalonePtx(*cast<GCCAsmStmt>(Used.Node), P.ast());
      if (!Ptx.empty())
        Into.insert(std::move(Ptx));
    }
    const DeviceFunction *Callee = Emitted.calleeOf(Used);
    if (!Callee || P.isUserCode(Callee->Definition->getLocation()))
      return;
    auto [Entry, IsNew] = OfLibrary.try_emplace(Callee);
    if (IsNew && isWithdrawn(*Callee->Definition))
      Entry->second.emplace();
    else if (IsNew)
      for (const Use &Inner : Emitted.usesOf(*Callee))
        addNeeds(Inner, Entry->second);
    if (&Into != &Entry->second)
      Into.insert(Entry->second.begin(), Entry->second.end());
  }

  void recordUse(const DeviceFunction &Function, const Use &Used) {
    Needs Needed;
    addNeeds(Used, Needed);
    for (const std::string &Ptx : Needed)
      add(Ptx.empty() ? Requirement::Withdrawn : Requirement::Instruction,
          Function, Used.Loc, Used.Target ? Used.Target->getNameAsString() : "",
          Used.Target ? quotedName(*Used.Target) : "", {.Body = Ptx});
  }

  void recordAttributes(const DeviceFunction &Kernel) {
    const FunctionDecl &Declaration = *Kernel.Definition;
    if (const auto *Cluster = findCudaAnnotation(Declaration, "cluster_dims"))
      add(Requirement::Attribute, Kernel, Cluster->getLocation(),
          "__cluster_dims__", "'__cluster_dims__'", {".explicitcluster"});
    const auto *Bounds = findCudaAnnotation(Declaration, "launch_bounds");
    if (!Bounds)
      return;
    SmallVector<int64_t, 3> Values = argumentsOf(*Bounds, P.ast());
    Values.resize(3);
    int64_t Threads = Values[0], Blocks = Values[1], ClusterRank = Values[2];
    if (Threads <= 0)
      return;
    std::string Directives = ".maxntid " + std::to_string(Threads);
    if (ClusterRank > 0)
      add(Requirement::Attribute, Kernel, Bounds->getLocation(),
          "maxBlocksPerCluster", "the third argument of '__launch_bounds__'",
          {".maxntid 32 .maxclusterrank 2"});
    // One block of at most 1024 threads fits every multiprocessor.
    if (Blocks > 1 || (Blocks == 1 && Threads > 1024))
      add(Requirement::LaunchBounds, Kernel, Bounds->getLocation(),
          "__launch_bounds__",
          std::to_string(Blocks) + " x " + std::to_string(Threads) + " threads",
          {Directives + " .minnctapersm " + std::to_string(Blocks), "", true},
          {Bounds->args_begin(), 2});
  }

  void recordSharedMemory(const DeviceFunction &Kernel) {
    int64_t Total = limitOf(P, *Kernel.Definition).StaticSharedBytes;
    if (Total > CommonSharedBytes)
      add(Requirement::SharedMemory, Kernel, Kernel.Definition->getLocation(),
          Kernel.Definition->getNameAsString(),
          quotedName(*Kernel.Definition) + " has " + std::to_string(Total) +
              " bytes of static shared memory",
          {"",
           ".shared .b8 all[" + std::to_string(Total) +
               "]; st.volatile.shared.u8 [all], 0;",
           true});
  }

  void add(Requirement::Kind What, const DeviceFunction &Function,
           SourceLocation Loc, std::string Name, std::string Description,
           PtxProbe Probe, ArrayRef<const Expr *> Values = {}) {
    // Instantiations repeat their template's.
    if (!P.isUserCode(Loc) || !Recorded.emplace(Loc, Probe).second)
      return;
    Site At = P.site(Loc);
    At.Notes = Device.explain(At.Where, &Function);
    for (const Expr *Value : Values)
      if (auto Definition = P.macroNote(Value->getExprLoc(), Loc))
        At.Notes.push_back(*Definition);
    Found.push_back({What, std::move(At), std::move(Name),
                     std::move(Description), std::move(Probe)});
  }
};

} // namespace

Requirements::Requirements(Pass &P) {
  if (!P.Summary.Archs.empty())
    RequirementRecorder{P, *this}.run();
}

} // namespace cudalint
