#include "analysis/Witness.h"

#include <map>

namespace cudalint {

void mergeVerdicts(std::vector<KernelVerdict> &Verdicts) {
  std::map<std::pair<Location, std::string>, KernelVerdict> Merged;
  for (KernelVerdict &One : Verdicts) {
    KernelVerdict &All =
        Merged.try_emplace({One.Where, One.Name}, One).first->second;
    All.Symbol = std::max(All.Symbol, One.Symbol);
    All.Reasons.merge(One.Reasons);
    All.Launches.merge(One.Launches);
  }
  Verdicts.clear();
  for (auto &[Key, All] : Merged)
    Verdicts.push_back(std::move(All));
}

} // namespace cudalint
