#include "runtime-check/kernel/PtxFlow.h"

#include <algorithm>

namespace cudalint::runtime::ptx {

using Graph = std::vector<std::vector<size_t>>;

static std::vector<bool> reachable(const Graph &Edges,
                                   std::vector<size_t> Pending) {
  std::vector<bool> Seen(Edges.size());
  while (!Pending.empty()) {
    size_t Node = Pending.back();
    Pending.pop_back();
    if (!Seen[Node])
      Pending.insert(Pending.end(), Edges[Node].begin(), Edges[Node].end());
    Seen[Node] = true;
  }
  return Seen;
}

Flow analyseFlow(const Declaration &Function) {
  const std::vector<Instruction> &Body = Function.Body;
  const size_t Return = Body.size(), Trap = Return + 1;
  // Inline PTX may use one label in several scopes.
  std::multimap<std::string_view, size_t> Labels;
  for (size_t I = 0; I < Body.size(); ++I)
    for (std::string_view Label : Body[I].Labels)
      Labels.emplace(Label, I);

  Graph Forward(Trap + 1), Backward(Trap + 1);
  for (size_t I = 0; I < Body.size(); ++I) {
    const Instruction &Step = Body[I];
    std::vector<size_t> &Next = Forward[I];
    if (Step.is("ret") || Step.is("exit")) {
      Next = {Return};
    } else if (Step.is("trap") ||
               (Step.is("call") &&
                std::ranges::count(Step.Operands, "__assertfail"))) {
      Next = {Trap};
    } else if ((Step.is("bra") || Step.is("brx")) && !Step.Operands.empty()) {
      auto [First, Last] = Step.is("brx")
                               ? std::pair(Labels.begin(), Labels.end())
                               : Labels.equal_range(Step.Operands.back());
      for (; First != Last; ++First)
        Next.push_back(First->second);
    }
    if (Next.empty() || Step.Predicated)
      Next.push_back(I + 1);
    for (size_t Successor : Next)
      Backward[Successor].push_back(I);
  }

  std::vector<bool> Reached = reachable(Forward, {0});
  std::vector<bool> Ends = reachable(Backward, {Return, Trap});
  Flow Result{Reached[Return], Reached[Trap]};
  for (size_t I = 0; I < Body.size(); ++I)
    Result.HasEndlessLoop |= Reached[I] && !Ends[I];
  return Result;
}

} // namespace cudalint::runtime::ptx
