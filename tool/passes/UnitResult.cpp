#include "tool/passes/UnitResult.h"

#include "checks/Catalogue.h"

#include "llvm/ADT/STLExtras.h"

namespace cudalint {

void UnitResult::addReason(std::string Reason) {
  State = std::max(State, Status::Partial);
  if (!llvm::is_contained(Reasons, Reason))
    Reasons.push_back(std::move(Reason));
}

void UnitResult::add(const Check &Source, std::vector<Finding> Found) {
  for (Finding &Fault : Found) {
    Fault.Check = Source.Name;
    Fault.Level = std::min(Fault.Level, Source.Level);
    Findings.push_back(std::move(Fault));
  }
}

} // namespace cudalint
