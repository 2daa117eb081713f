#include "analysis/kernel/Studies.h"

#include "analysis/device/Kernels.h"

#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint::kernel {

/// No further instance or launch of a kernel is begun once the others have
/// taken the first number of steps. All but two of each share the second.
constexpr int64_t StepsOfText = 60'000, StepsOfFurtherStudies = 300'000;

Studies::Studies(Pass &P) : Code(std::make_unique<Program>(P)) {
  const std::vector<const FunctionDecl *> Templates =
      uninstantiatedFunctions(P);
  for (const FunctionDecl *Function :
       llvm::concat<const FunctionDecl *const>(P.userFunctions(), Templates))
    if (Function->hasAttr<CUDAGlobalAttr>())
      Kernels[Function] = true;
  if (Kernels.empty())
    return;
  Launches = findLaunches(*Code);

  using Job = std::pair<const FunctionDecl *, const Launch *>;
  llvm::MapVector<SourceLocation, std::deque<Job>> ByText;
  for (const FunctionDecl *Kernel : llvm::make_first_range(Kernels))
    for (const Launch &Given : Launches[Kernel])
      ByText[Kernel->getBody()->getBeginLoc()].emplace_back(Kernel, &Given);
  for (const FunctionDecl *Kernel : llvm::make_first_range(Kernels))
    if (Launches[Kernel].empty())
      ByText[Kernel->getBody()->getBeginLoc()].emplace_back(Kernel, nullptr);

  llvm::DenseSet<const Decl *> Unfollowed = launchedBy(Templates);
  int64_t Further = 0;
  for (auto &[Text, Jobs] : ByText) {
    int64_t Steps = 0;
    for (int Turn = 0; !Jobs.empty(); ++Turn) {
      // Instances tend to come in order of size, and the ends differ most.
      auto [Kernel, Given] = Turn % 2 ? Jobs.back() : Jobs.front();
      Turn % 2 ? Jobs.pop_back() : Jobs.pop_front();
      if (Steps > StepsOfText ||
          (Turn > 1 && Further > StepsOfFurtherStudies)) {
        Kernels[Kernel] = false;
        continue;
      }
      Study &Done = All.emplace_back(*Code, *Kernel, Given);
      Done.Given.IsDoubted |=
          !Given && Unfollowed.contains(Kernel->getCanonicalDecl());
      Steps += Done.Steps;
      Further += Turn > 1 ? Done.Steps : 0;
    }
  }
}

std::vector<KernelVerdict> Studies::verdicts() const {
  const Pass &P = Code->P;
  std::vector<KernelVerdict> Verdicts;
  llvm::DenseMap<const FunctionDecl *, size_t> IndexOf;
  for (auto [Kernel, HadSteps] : Kernels) {
    KernelId Id = kernelId(*Kernel);
    IndexOf[Kernel] = Verdicts.size();
    KernelVerdict &Verdict = Verdicts.emplace_back(
        KernelVerdict{P.locate(Kernel->getLocation()), Id.Name + Id.Arguments,
                      symbolOf(*Kernel)});
    if (!HadSteps)
      Verdict.Reasons.insert("other instances and launches took its steps");
    if (Kernel->isTemplated())
      Verdict.Reasons.insert("the file has no instance of it");
    if (auto Known = Launches.find(Kernel); Known != Launches.end())
      for (const Launch &Given : Known->second)
        if (Given.hasFixedBlock())
          Verdict.Launches.insert(
              {P.locate(Given.Node->getBeginLoc()), valuesOf(Given.Block, {})});
  }
  for (const Study &Done : All)
    for (const auto &[At, Why] : Done.Gaps) {
      Location Where = P.locate(Code->userSpot(At).Node->getBeginLoc());
      Verdicts[IndexOf[&Done.Kernel]].Reasons.insert(
          Why + " (" + llvm::sys::path::filename(Where.Path).str() + ":" +
          std::to_string(Where.Line) + ")");
    }
  return Verdicts;
}

} // namespace cudalint::kernel
