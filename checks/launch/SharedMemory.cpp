#include "toolkit/SharedMemory.h"
#include "analysis/Comparison.h"
#include "analysis/device/KernelLimits.h"
#include "analysis/kernel/host/Demands.h"
#include "analysis/kernel/terms/Polynomial.h"
#include "checks/kernel/Explain.h"
#include "checks/launch/Arguments.h"

using namespace clang;

namespace cudalint {
using namespace kernel;

/// No architecture allows a block more shared memory.
constexpr Arch MostSharedArch{90};

/// Whether the launch's bytes are a count that the kernel is given too, with no
/// factor for the elements' size.
static bool isCount(const Study &Done, int64_t ElementSize) {
  const Launch &Given = Done.Given;
  Variables Known;
  for (const Term *Side : Given.Block)
    Known.set_union(variablesOf(Side));
  for (const auto &Parts : Given.Arguments)
    for (const auto &[Offset, Part] : Parts)
      Known.set_union(variablesOf(Part.Latest.Symbol));
  return llvm::all_of(Polynomial::of(Given.SharedBytes), [&](auto &Product) {
    return Product.second % ElementSize &&
           llvm::all_of(Product.first,
                        [&](const Term *T) { return Known.contains(T); });
  });
}

static void reportShortfall(const Study &Done, Reporter &Out) {
  const Shown<Shortfall> &Lacks = *Done.Lacks;
  const Term *Given = Done.Given.SharedBytes;
  int64_t Bytes = *Lacks.Values.evaluate(Given);
  bool IsCertain = Given->IsConstant && !Lacks.RestsOnGuess;
  bool IsInElements = Lacks.Size > 1 && Lacks.Needed <= Bytes * Lacks.Size &&
                      (IsCertain ? Lacks.Needed == Bytes * Lacks.Size
                                 : isCount(Done, Lacks.Size));
  if (!Given->is(0) && !IsCertain && !IsInElements)
    return;
  const Pass &P = Done.Code.P;
  const Expr *Node = Done.Given.Node;
  std::string Array = "'" + Lacks.Array->getNameAsString() + "'";
  Finding &Fault = Out.report(
      P.site(Node->getBeginLoc(), Node->getSourceRange()), "size",
      !Bytes
          ? "the launch gives no dynamic shared memory, and the kernel uses " +
                Array
      : IsInElements
          ? "the size of dynamic shared memory is in bytes, and this is the "
            "count of the elements of " +
                Array + ", which have " + std::to_string(Lacks.Size) + " each"
          : "the launch gives " + std::to_string(Bytes) +
                " bytes of dynamic shared memory, and the kernel uses " +
                std::to_string(Lacks.Needed));
  Fault.Archs.clear();
  noteAt(Done, Fault, Lacks.By.At,
         threadName(Done, Lacks.Values, Lacks.By.Lane) +
             (Lacks.By.Kind == Access::Read ? " reads" : " writes") +
             " at byte " + Twine(Lacks.Offset) + " here");
}

/// \p Static has the kernel's own bytes on each target that needs the launch's.
static void judge(const Demand &Asked, const std::map<Arch, int64_t> &Static,
                  Reporter &Out) {
  if (!Asked.SharedBytes || Static.empty())
    return;
  std::string Needs = "the launch asks for " +
                      std::to_string(Asked.SharedBytes) +
                      " bytes of dynamic shared memory";
  auto Beside = [](int64_t Bytes) {
    return Bytes ? ", beside " + std::to_string(Bytes) + " of static" : "";
  };
  int64_t Least = std::ranges::min(llvm::make_second_range(Static));
  if (Asked.OptedIn ? Asked.SharedBytes > *Asked.OptedIn
                    : Asked.SharedBytes + Least > CommonSharedBytes) {
    Finding &Fault = Out.report(
        Asked.At, "opt-in",
        Asked.OptedIn
            ? Needs + ", and is refused: the kernel's limit is set to " +
                  std::to_string(*Asked.OptedIn)
            : Needs + Beside(Least) + ", and is refused: more than " +
                  std::to_string(CommonSharedBytes) + " need an opt-in");
    if (Asked.NearMiss)
      Fault.Notes.push_back(*Asked.NearMiss);
    else
      Fault.advise("first call cudaFuncSetAttribute with "
                   "cudaFuncAttributeMaxDynamicSharedMemorySize");
    return;
  }
  ArchSet Lacking;
  for (auto [Target, Bytes] : Static)
    if (Asked.SharedBytes + Bytes > maxSharedBytes(Target).value_or(INT64_MAX))
      Lacking.insert(Target);
  if (Lacking.empty() || Asked.Untested.empty())
    return;
  Finding &Fault = Out.report(Asked.At, "target", Needs + Beside(Least))
                       .on(Lacking, RefusesLaunch);
  Fault.Kernel = Asked.Kernel;
  Fault.UnlessCallersTest = Asked.Untested.leftToOthers();
  Fault.advise("a block on " + Lacking.begin()->name() + " can have " +
               std::to_string(*maxSharedBytes(*Lacking.begin())) +
               "; ask cudaDevAttrMaxSharedMemoryPerBlockOptin, and use less");
}

static void run(Pass &P, Reporter &Out) {
  // A C++ file has no targets, so it is held to the one that has most.
  if (!P.isCuda())
    for (const Demand &Asked : P.analysis<Demands>())
      if (Asked.OptedIn.value_or(0) < Asked.SharedBytes)
        judge(Asked, {{MostSharedArch, 0}}, Out);
  if (!P.Summary.Archs.empty())
    for (const Study &Done : P.analysis<Studies>())
      if (Done.Lacks && !Done.IsVoid && !Done.MayLackGuard)
        reportShortfall(Done, Out);
}

static void compare(const Comparison &File, Reporter &Out) {
  if (!File.host())
    return;
  for (const Demand &Asked : File.host()->facts<Demands>()) {
    std::map<Arch, int64_t> Static;
    for (const PassSummary &Each : File.Passes) {
      auto &Limits = Each.facts<KernelLimits>();
      auto Known = Limits.find(Asked.Kernel);
      // Where the kernel is compiled without it, the launch is not meant.
      if (Known == Limits.end() || Known->second.HasDynamicShared)
        for (Arch Target : Each.Archs)
          Static[Target] =
              Known == Limits.end() ? 0 : Known->second.StaticSharedBytes;
    }
    judge(Asked, Static, Out);
  }
}

extern const Check SharedMemoryCheck{.Name = "cuda-launch-shared-memory",
                                     .RunsOn = Side::All,
                                     .Words = LaunchWords,
                                     .NarrowsToStated = true,
                                     .Run = run,
                                     .KeepFacts =
                                         keepFacts<Demands, KernelLimits>,
                                     .Compare = compare};

} // namespace cudalint
