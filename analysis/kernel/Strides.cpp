#include "analysis/kernel/Strides.h"

#include "analysis/Syntax.h"
#include "analysis/kernel/terms/Polynomial.h"

using namespace clang;

namespace cudalint::kernel {

std::vector<Guard> guardsIn(const Trace &Traced, TermPool &Terms) {
  std::vector<Guard> Guards;
  for (const Event &Test : Traced.Events) {
    const Term *Less = Test.Result;
    if (Less && Less->Kind == Op::Not)
      Less = Less->A;
    if (!Less || Less->Kind != Op::Less)
      continue;
    bool IsInclusive =
        Less->B->dependsOn(OnThread) || !Less->A->dependsOn(OnThread | OnBlock);
    const Term *Index = IsInclusive ? Less->B : Less->A,
               *Limit = IsInclusive ? Less->A : Less->B;
    if (Index->dependsOn(OnThread | OnBlock) && !Limit->dependsOn(OnThread))
      Guards.push_back({&Test, Index, Limit,
                        IsInclusive ? Terms.negate(Less) : Less, IsInclusive});
  }
  return Guards;
}

bool StrideLoop::contains(const Event &Inner) const {
  const Loop *Around = Inner.In;
  while (Around && Around != Whole)
    Around = Around->Outer;
  return Around;
}

std::vector<StrideLoop> strideLoopsIn(const Trace &Traced, TermPool &Terms) {
  std::vector<StrideLoop> Found;
  for (const Guard &Bound : guardsIn(Traced, Terms)) {
    const Loop *Whole = Bound.Test->In;
    const auto *For = Whole ? dyn_cast<ForStmt>(Whole->Statement) : nullptr;
    const auto *While = Whole ? dyn_cast<WhileStmt>(Whole->Statement) : nullptr;
    // With a second condition, a thread may stop at the end of its own share.
    const Expr *Test = For     ? For->getCond()
                       : While ? While->getCond()
                               : nullptr;
    if (!Test || Test->IgnoreParenImpCasts() != Bound.Test->At.Node)
      continue;
    auto IsStep = [&](const Event &Step) {
      if (Step.In != Whole || &Step < Bound.Test || !Step.Result ||
          Step.Result->Kind != Op::Add ||
          Polynomial::of(Step.Left).partOn(OnThread | OnBlock) !=
              Polynomial::of(Bound.Index).partOn(OnThread | OnBlock) ||
          Step.Right->dependsOn(OnThread | OnBlock))
        return false;
      return For && For->getInc() ? contains(For->getInc(), Step.At.Node)
                                  : isa<CompoundAssignOperator>(Step.At.Node);
    };
    if (auto Step = llvm::find_if(Traced.Events, IsStep);
        Step != Traced.Events.end())
      Found.emplace_back(StrideLoop{Bound, Whole, &*Step}).Index = Step->Left;
  }
  return Found;
}

} // namespace cudalint::kernel
