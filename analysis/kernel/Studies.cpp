#include "analysis/kernel/Studies.h"

#include "analysis/Syntax.h"
#include "analysis/device/Kernels.h"

#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint::kernel {

/// No further instance or launch of a kernel is begun once the others have
/// taken the first number of steps. All but two of each share the second.
constexpr int64_t StepsOfText = 60'000, StepsOfFurtherStudies = 300'000;
constexpr size_t MaxLaunchesOfKernel = 4;

/// The canonical declarations of the kernels and kernel templates that are
/// launched by \p Templates, which have no instance to run.
static llvm::DenseSet<const Decl *>
launchedBy(ArrayRef<const FunctionDecl *> Templates) {
  llvm::DenseSet<const Decl *> Found;
  for (const FunctionDecl *Function : Templates)
    forEachNode(Function, [&](const Stmt *Node) {
      const auto *Made = dyn_cast<CUDAKernelCallExpr>(Node);
      if (!Made)
        return;
      if (const FunctionDecl *Kernel = Made->getDirectCallee())
        Found.insert(Kernel->getCanonicalDecl());
      else if (const auto *Named = dyn_cast<OverloadExpr>(
                   Made->getCallee()->IgnoreParenImpCasts()))
        for (const NamedDecl *Candidate : Named->decls())
          if (const FunctionDecl *Pattern = Candidate->getAsFunction())
            Found.insert(Pattern->getCanonicalDecl());
    });
  return Found;
}

/// Launches that differ only in their buffers are one.
static bool areAlike(const Launch &L, const Launch &R) {
  auto HaveSameNumbers = [](const auto &Left, const auto &Right) {
    return llvm::equal(Left, Right, [](const auto &One, const auto &Other) {
      return One.second.Latest.Symbol == Other.second.Latest.Symbol;
    });
  };
  return L.Grid == R.Grid && L.Block == R.Block &&
         L.SharedBytes == R.SharedBytes &&
         llvm::equal(L.Arguments, R.Arguments, HaveSameNumbers);
}

void Studies::collectLaunches() {
  Host->forEach(Operation::Launches, [&](auto &, const Operation &Made) {
    const Launch &New = *Made.Launched;
    std::vector<Launch> &Known = Launches[New.Kernel];
    if (Known.size() < MaxLaunchesOfKernel &&
        llvm::none_of(Known, std::bind_front(areAlike, std::cref(New))))
      Known.push_back(New);
  });
}

Studies::Studies(Pass &P) {
  const std::vector<const FunctionDecl *> Templates =
      uninstantiatedFunctions(P);
  for (const FunctionDecl *Function :
       llvm::concat<const FunctionDecl *const>(P.userFunctions(), Templates))
    if (Function->hasAttr<CUDAGlobalAttr>())
      Kernels[Function] = true;
  if (Kernels.empty())
    return;
  Code = Host.emplace(P, HostCode::OnlyLaunches).Code.get();
  collectLaunches();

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
  if (!Code)
    return {};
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
